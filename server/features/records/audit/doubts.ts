import { gte } from 'drizzle-orm';
import type { Credit } from '../../../../shared/answers/answer.ts';
import { contributionsOf } from '../../../../shared/answers/contributions.ts';
import { valueCredit, valueCredits } from '../../../../shared/answers/credits.ts';
import { whoText } from '../../../../shared/records/marks.ts';
import { flagSchema, type Stamp, trustedTimeMs } from '../../../../shared/sync/stamp.ts';
import { HOUR_MS, SECOND_MS } from '../../../../shared/time.ts';
import type { Words } from '../../../../shared/words/words.ts';
import { type Decoded, readEvents } from '../../../core/log/read-events.ts';
import { log } from '../../../core/log/tables.ts';
import { wordsIn } from '../../../core/words.ts';
import { csvHeader, csvRow } from '../../../platform/spreadsheet.ts';
import { missingWork } from '../../restores/lost-work.ts';
import { type AnsweredRound, answeredRoundsIn } from '../answered-rounds.ts';
import type { Pieces } from '../download.ts';
import type { Scope } from '../scope.ts';
import { type SiteClock, siteClock } from '../site-clock.ts';

/** Nobody looks at this many things in turn at a faster pace. */
const SHORT = { answers: 5, msEach: 2 * SECOND_MS };
const LATE_RECEIPT_MS = 4 * HOUR_MS;

type Doubt = [what: string, work: Credit[], detail?: string];

function doubtsOf({ round, oversight, answers }: AnsweredRound, t: Words): Doubt[] {
  const standing = answers.flatMap((answer) => answer.standing);
  const ending = round.finished ?? round.skipped;
  // A skip's reason is no correction.
  const credits = contributionsOf(standing).map(({ credit }) => credit);
  const work: Credit[] = ending ? [...credits, { ...ending, reason: undefined }] : credits;

  const tapped = valueCredits(standing)
    .filter(({ tablet }) => tablet)
    .sort((a, b) => a.atMs - b.atMs);
  const tookMs = (tapped.at(-1)?.atMs ?? 0) - (tapped[0]?.atMs ?? 0);
  const short = tapped.length >= SHORT.answers && tookMs < (tapped.length - 1) * SHORT.msEach;
  const delayMs = (stamp: Stamp): number => stamp.receivedAtMs - trustedTimeMs(stamp);
  const late = work.filter((each) => each.tablet && delayMs(each) >= LATE_RECEIPT_MS);
  const hours = Math.round(late.reduce((ms, each) => Math.max(ms, delayMs(each)), 0) / HOUR_MS);
  const vouching = t(oversight.unvouched.length > 0 ? 'audit.unvouched' : 'audit.vouched');

  const doubts: Doubt[] = [
    [
      t('audit.short'),
      short ? tapped : [],
      t('audit.shortDetail', { seconds: Math.round(tookMs / SECOND_MS) }),
    ],
    [t('audit.lateReceipt'), late, t('audit.lateDetail', { hours })],
    ...flagSchema.options.map(
      (flag): Doubt => [
        t(`flag.${flag}`),
        work.filter(({ flags }) => flags?.includes(flag)),
        flag === 'unverified' ? vouching : '',
      ],
    ),
    [t('mark.bulk'), work.filter(({ bulk }) => bulk)],
    [t('audit.fromPaper'), work.filter(({ paper }) => paper)],
    [t('audit.corrected'), work.filter(({ reason }) => reason)],
    [
      t('column.conflicts'),
      answers
        .filter(({ conflicts }) => conflicts.length > 0)
        .map(({ confirm }) => valueCredit(confirm)),
    ],
  ];
  return doubts.filter(([, concerned]) => concerned.length > 0);
}

function describeRestore(
  { seq, data }: Decoded<'site.restored'>,
  clock: SiteClock,
  t: Words,
): string {
  const { backupAtMs, loss, replacedLog } = data;
  const parts = [
    t('audit.restoreDetail', { time: clock.text(backupAtMs) }),
    loss
      ? t('audit.restoreLoss', { count: String(loss.consoleChanges) })
      : t('audit.restoreLossUnknown'),
  ];
  if (!replacedLog) parts.push(t('audit.logUnknown', { seq: String(seq) }));
  else if (replacedLog.lastSeq > replacedLog.sharedSeq) {
    const { sharedSeq, lastSeq, lastHash: hash } = replacedLog;
    parts.push(t('audit.logParted', { shared: String(sharedSeq), last: String(lastSeq), hash }));
  }
  return parts.join(' · ');
}

/**
 * A row for each restore that may have touched the period or its log, which ends at `throughSeq`.
 * Then rows for work that stays lost, and for each doubt about each round.
 */
export async function* doubtsCsv(scope: Scope, throughSeq: number): Pieces {
  const { db, site, lang } = scope;
  const t = wordsIn(lang);
  const clock = siteClock(site.timeZone);
  yield csvHeader([
    ...[t('audit.when'), t('audit.doubt'), t('term.checklist'), t('column.who'), t('audit.count')],
    ...[t('column.about'), t('column.event'), t('column.roundId')],
  ]);

  const restores = await readEvents(db, site.id, ['site.restored'], gte(log.atMs, scope.fromMs));
  for (const restore of restores) {
    const { atMs, type, actorName, seq, data } = restore;
    const sharedSeq = data.replacedLog?.sharedSeq ?? seq - 1;
    if (data.backupAtMs >= scope.toMs && sharedSeq >= throughSeq) continue;
    const detail = describeRestore(restore, clock, t);
    yield csvRow([clock.text(atMs), t(`event.${type}`), '', actorName, 1, detail, seq, '']);
  }

  const lost = await readEvents(db, site.id, ['work.lost'], gte(log.atMs, scope.fromMs));
  for (const { atMs, type, title, byName, tabletName, count, seq } of await missingWork(
    db,
    site.id,
    lost,
  )) {
    if (atMs < scope.fromMs || atMs >= scope.toMs) continue;
    const about = [t(`recovery.work.${type}`), tabletName].filter(Boolean).join(' · ');
    yield csvRow([
      clock.text(atMs),
      t('audit.missing'),
      title ?? '',
      byName,
      count,
      about,
      seq,
      '',
    ]);
  }

  for await (const batch of answeredRoundsIn(scope)) {
    const rows = batch.flatMap((answered) =>
      doubtsOf(answered, t).map(([what, work, detail]) => {
        const who = t.list([...new Set(work.map((each) => whoText(each, t)))]);
        const particulars = [who, work.length, detail, work[0]?.seq, answered.round.id];
        return csvRow([clock.text(answered.atMs), what, answered.title, ...particulars]);
      }),
    );
    yield rows.join('');
  }
}
