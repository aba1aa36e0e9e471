import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { and, eq, inArray, sql } from 'drizzle-orm';
import { Zip, ZipDeflate } from 'fflate';
import { Problem } from '../../../../shared/api/problems.ts';
import { byTitle } from '../../../../shared/names.ts';
import { MAX_AUDIT_EVENTS } from '../../../../shared/records/api.ts';
import { found } from '../../../core/api/route.ts';
import type { Head } from '../../../core/log/chain.ts';
import { BEFORE_FIRST, readLog } from '../../../core/log/check-chain.ts';
import { log } from '../../../core/log/tables.ts';
import { wordsIn } from '../../../core/words.ts';
import { checklists } from '../../checklists/tables.ts';
import { readPhoto } from '../../photos/photos.ts';
import { rounds } from '../../rounds/tables.ts';
import { roundsIn } from '../answered-rounds.ts';
import { answersCsv } from '../answers-csv.ts';
import { complianceSheets } from '../compliance.ts';
import { bytesOf, type Pieces } from '../download.ts';
import { logSheet } from '../log-sheet.ts';
import { logbookCsv, logbookPhotos, MAX_PHOTO_MEGABYTES } from '../logbook-files.ts';
import { render } from '../render.ts';
import { captionOf, type Scope } from '../scope.ts';
import { type Stretch, stretchOf } from '../stretch.ts';
import { doubtsCsv } from './doubts.ts';
import { FORMAT, hashManifest, LOG_FOLDER, MANIFEST, type Manifest } from './manifest.ts';
import { namedPhotos } from './named-photos.ts';
import { SIGNATURE, SUMS, signingKey, signSums, sumsOf } from './signature.ts';

const FILE_EVENTS = 10_000;
/** Deflating this much holds the main thread for a few milliseconds. */
const STEP_BYTES = 64 * 1024;
/** Unless a file is marked as from Unix, `unzip` reads its name in a DOS code page and garbles it. */
const UNIX_FILE = { os: 3, attrs: 0o100644 << 16 };

type Entry = [name: string, content: Pieces | (string | Uint8Array)[]];

/** What was received in the period, widened to hold work on its rounds that arrived outside it. */
async function auditedStretch(scope: Scope): Promise<Stretch> {
  const own = await stretchOf(scope);
  if (own.throughSeq - own.afterSeq > MAX_AUDIT_EVENTS) {
    throw new Problem(
      'too_large',
      `A download holds ${MAX_AUDIT_EVENTS} events at most. Choose a shorter period.`,
    );
  }
  const { firstSeq, oversight } = rounds;
  const lastSeq = sql`greatest((${oversight}->>'changedSeq')::bigint, (${oversight}#>>'{review,stamp,seq}')::bigint)`;
  const [wide] = await scope.db
    .select({
      afterSeq: sql`least(min(${firstSeq}) - 1, ${own.afterSeq})`.mapWith(Number),
      throughSeq: sql`greatest(max(${lastSeq}), ${own.throughSeq})`.mapWith(Number),
    })
    .from(rounds)
    .where(roundsIn(scope));
  const afterSeq = Math.max(found(wide).afterSeq, own.throughSeq - MAX_AUDIT_EVENTS);
  return { afterSeq, throughSeq: Math.min(found(wide).throughSeq, afterSeq + MAX_AUDIT_EVENTS) };
}

async function headAt({ db, site }: Scope, seq: number): Promise<Head> {
  if (seq === 0) return BEFORE_FIRST;
  const [head] = await db
    .select({ seq: log.seq, hash: log.hash })
    .from(log)
    .where(and(eq(log.siteId, site.id), eq(log.seq, seq)));
  return found(head);
}

async function* logLines({ db, site }: Scope, afterSeq: number, throughSeq: number): Pieces {
  let lines = '';
  for await (const event of readLog(db, site.id, afterSeq, throughSeq)) {
    lines += `${JSON.stringify(event)}\n`;
    if (lines.length < STEP_BYTES) continue;
    yield lines;
    lines = '';
  }
  yield lines;
}

async function* photoEntries(scope: Scope, named: string[]): AsyncGenerator<Entry> {
  const rest = new Set(named);
  for await (const { sha256, jpeg } of logbookPhotos(scope)) {
    rest.delete(sha256);
    yield [`logbook-photos/${sha256}.jpg`, [jpeg]];
  }
  for (const sha256 of rest) {
    yield [`photos/${sha256}.jpg`, [found(await readPhoto(scope.db, scope.site.id, sha256))]];
  }
}

async function* entriesOf(
  scope: Scope,
  after: Head,
  through: Head,
  photos: string[],
): AsyncGenerator<Entry> {
  const { db, site } = scope;
  const t = wordsIn(scope.lang);
  yield ['compliance.xlsx', [await render({ sheets: await complianceSheets(scope) })]];

  const walked = db.select({ id: rounds.checklistId }).from(rounds).where(roundsIn(scope));
  const used = await db
    .select()
    .from(checklists)
    .where(and(eq(checklists.siteId, site.id), inArray(checklists.id, walked)))
    .orderBy(checklists.id);
  const leftOut: string[] = [];
  for (const [index, { id, title }] of used.sort(byTitle).entries()) {
    const sheets = await logSheet(scope, id, 'across').catch((error) => {
      if (!(error instanceof Problem && error.code === 'too_large')) throw error;
    });
    const safeTitle = (title.match(/[\p{L}\p{N}]{1,20}/gu) ?? []).slice(0, 3);
    const name = `log-sheets/${[index + 1, ...safeTitle].join('-')}.xlsx`;
    if (sheets) yield [name, [await render({ sheets })]];
    else leftOut.push(title);
  }

  yield ['answers.csv', answersCsv(scope)];
  yield ['doubts.csv', doubtsCsv(scope, through.seq)];
  yield ['logbook.csv', logbookCsv(scope)];
  yield* photoEntries(scope, photos);
  for (let seq = after.seq; seq < through.seq; seq += FILE_EVENTS) {
    const name = `${LOG_FOLDER}${String(seq + 1).padStart(10, '0')}.jsonl`;
    yield [name, logLines(scope, seq, Math.min(through.seq, seq + FILE_EVENTS))];
  }
  const stretch = { first: after.seq + 1, last: through.seq, hash: through.hash };
  const readme = [t('audit.readme', { caption: captionOf(scope), ...stretch })];
  readme.push(`\n${t('logbook.auditReadme', { megabytes: MAX_PHOTO_MEGABYTES })}\n`);
  if (leftOut.length > 0) readme.push(`\n${t('audit.leftOut', { titles: t.list(leftOut) })}\n`);
  yield ['README.txt', readme];
}

/** A period's reports, doubts and log, then a manifest of them all, and last the signature. */
export async function* auditZip(scope: Scope, withPhotos: boolean): Pieces {
  const { afterSeq, throughSeq } = await auditedStretch(scope);
  const photos = withPhotos ? await namedPhotos(scope, { afterSeq, throughSeq }) : [];
  const key = await signingKey(scope.db, scope.site.id);
  const [after, through] = [await headAt(scope, afterSeq), await headAt(scope, throughSeq)];
  const files: Manifest['files'] = [];
  const written: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    written.push(bytes);
  });

  async function* add([name, content]: Entry): Pieces {
    const file = new ZipDeflate(name, { level: name.endsWith('.jpg') ? 0 : 3 });
    const hash = createHash('sha256');
    zip.add(Object.assign(file, UNIX_FILE));
    for await (const piece of content) {
      const bytes = bytesOf(piece);
      hash.update(bytes);
      for (let at = 0; at < bytes.length; at += STEP_BYTES) {
        file.push(bytes.subarray(at, at + STEP_BYTES));
        await setImmediate();
      }
      yield* written.splice(0);
    }
    file.push(new Uint8Array(), true);
    files.push({ name, sha256: hash.digest('hex') });
  }

  for await (const entry of entriesOf(scope, after, through, photos)) yield* add(entry);
  const { site, from = '', to = '', nowMs } = scope;
  const manifest: Omit<Manifest, 'sha256'> = {
    format: FORMAT,
    site: { id: site.id, name: site.name, timeZone: site.timeZone },
    ...{ from, to, madeAtMs: nowMs, after, through, files },
  };
  yield* add([
    MANIFEST,
    [JSON.stringify({ ...manifest, sha256: hashManifest(manifest) }, null, 2)],
  ]);
  const sums = sumsOf(files);
  yield* add([SUMS, [sums]]);
  yield* add([SIGNATURE, [signSums(sums, key)]]);
  zip.end();
  yield* written;
}
