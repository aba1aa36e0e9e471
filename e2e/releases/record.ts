// `npx tsx e2e/releases/record.ts` keeps this version's database, tablet and source for later ones to meet.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import manifest from '../../package.json' with { type: 'json' };
import { prepareDemo } from '../../server/app/sample/demo.ts';
import { withConnection } from '../../server/cli/with-database.ts';
import { backUp } from '../../server/hosting/backup/back-up.ts';
import { appOn } from '../../server/testing/app.ts';
import startPostgres, { freshDatabase } from '../../server/testing/postgres.ts';
import { enrolDevice } from '../../shared/devices/api.ts';
import { findingRef } from '../../shared/findings/finding.ts';
import type { Intent } from '../../shared/protocol/request.ts';
import { call } from '../../web/api/call.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { photo } from '../../web/store/testing/stub-server.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { gatherSheet } from '../../web/tablet/handover/gather.ts';
import { checklistVersion, roundRef } from '../../web/view/rounds.ts';
import { dumpIndexedDb } from './indexed-db.ts';
import { archiveSource } from './source.ts';

const folder = join(import.meta.dirname, manifest.version);
// Fails if it is there: a release's fixtures are never recorded twice.
await mkdir(folder);
archiveSource('HEAD', folder);
const stopPostgres = await startPostgres();
const url = await freshDatabase();

await withConnection(url, async (db) => {
  const { deps, fetch } = await appOn(db);
  const demo = await prepareDemo(deps, 'http://localhost');
  const tablet = await openTestTablet(fetch);
  const body = { code: demo.enrolCodes[0] ?? '', name: 'Recorded tablet' };
  await saveEnrolment(tablet.store, await call(enrolDevice, { body, fetch }));
  await tablet.drain();

  const checklist = checklistVersion(tablet.screen(), demo.checklist.id);
  const [finding] = tablet.screen().rows('finding');
  assert.ok(checklist && finding);
  const round = roundRef(randomUUID(), checklist);
  const sectionId = checklist.sections[0]?.id ?? '';
  const evidence = await photo(1);
  const confirm = (check: number, status: 'ok' | 'fail', more = {}): Intent => ({
    kind: 'confirm',
    body: {
      round,
      checkId: demo.checklist.checkIds[check] ?? '',
      value: { status },
      seen: [],
      ...more,
    },
  });
  const save = async (...intents: Intent[]) =>
    assert.ok(
      (await tablet.record({ operatorId: demo.operators[0]?.id ?? '' }, intents, [evidence])).saved,
    );

  await save(confirm(0, 'ok'));
  assert.equal(await tablet.drain(), 'sent');
  await save(
    confirm(0, 'fail', { note: 'Too warm 过热', photos: [evidence.sha256] }),
    confirm(1, 'ok'),
    { kind: 'scan', body: { round, sectionId } },
    { kind: 'comment', body: { round, sectionId, text: 'Door left open' } },
    { kind: 'sign', body: { round, finishes: true, signature: 'M10 10L90 90' } },
    { kind: 'skip', body: { round: roundRef(randomUUID(), checklist), reason: 'No access' } },
    { kind: 'finding.report', body: { title: 'Lamp out', severity: 'low' } },
    { kind: 'finding.comment', body: { finding: findingRef(finding), note: 'Still there' } },
    {
      kind: 'handover.give',
      body: { note: 'All quiet', sheet: gatherSheet(tablet.screen(), Date.now()) },
    },
  );

  await backUp(url, join(folder, 'database.dump'));
  await writeFile(join(folder, 'tablet.json.gz'), gzipSync(await dumpIndexedDb(tablet.name)));
}).finally(stopPostgres);
