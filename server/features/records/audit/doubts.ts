import { gte } from 'drizzle-orm';
import type { Credit } from '../../../../shared/answers/answer.ts';
import { contributionsOf } from '../../../../shared/answers/contributions.ts';
import { valueCredit, valueCredits } from '../../../../shared/answers/credits.ts';
import { eventText } from '../../../../shared/records/events.ts';
import { whoText } from '../../../../shared/records/marks.ts';
import type { FileLanguage } from '../../../../shared/records/phrasebook.ts';
import { wordsIn } from '../../../../shared/records/words.ts';
import { flagSchema, type Stamp, trustedTimeMs } from '../../../../shared/sync/stamp.ts';
import { HOUR_MS, SECOND_MS } from '../../../../shared/time.ts';
import { readEvents } from '../../../core/log/read-events.ts';
import { log } from '../../../core/log/tables.ts';
import { csvHeader, csvRow } from '../../../platform/spreadsheet.ts';
import type { Pieces } from '../download.ts';
import type { Scope } from '../scope.ts';
import { siteClock } from '../site-clock.ts';
import { type Walk, walksIn } from '../walks.ts';
import { auditWordsIn } from './words.ts';

/** Nobody looks at this many things in turn at a faster pace. */
const SHORT = { answers: 5, msEach: 2 * SECOND_MS };
const LATE_RECEIPT_MS = 4 * HOUR_MS;

type Doubt = [what: string, work: Credit[], detail?: string];

function doubtsOf({ round, oversight, answers }: Walk, lang: FileLanguage): Doubt[] {
  const [t, say] = [wordsIn(lang), auditWordsIn(lang)];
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
  const vouching = say(oversight.unvouched.length > 0 ? 'unvouched' : 'vouched');

  const doubts: Doubt[] = [
    [
      say('short'),
      short ? tapped : [],
      say('shortDetail', { seconds: Math.round(tookMs / SECOND_MS) }),
    ],
    [say('lateReceipt'), late, say('lateDetail', { hours })],
    ...flagSchema.options.map(
      (flag): Doubt => [
        t(flag),
        work.filter(({ flags }) => flags?.includes(flag)),
        flag === 'unverified' ? vouching : '',
      ],
    ),
    [t('bulk'), work.filter(({ bulk }) => bulk)],
    [say('fromPaper'), work.filter(({ paper }) => paper)],
    [say('corrected'), work.filter(({ reason }) => reason)],
    [
      t('conflicts'),
      answers
        .filter(({ conflicts }) => conflicts.length > 0)
        .map(({ confirm }) => valueCredit(confirm)),
    ],
  ];
  return doubts.filter(([, concerned]) => concerned.length > 0);
}

/** A row for each restore that may have touched the period, then for each doubt about each round. */
export async function* doubtsCsv(scope: Scope): Pieces {
  const { db, site, lang } = scope;
  const [t, say] = [wordsIn(lang), auditWordsIn(lang)];
  const clock = siteClock(site.timeZone);
  yield csvHeader([
    ...[say('when'), say('doubt'), t('checklist'), t('who'), say('count')],
    ...[t('about'), t('event'), t('roundId')],
  ]);

  const restores = await readEvents(db, site.id, ['site.restored'], gte(log.atMs, scope.fromMs));
  for (const { atMs, type, actorName, seq, data } of restores) {
    const { backupAtMs } = data;
    if (backupAtMs >= scope.toMs) continue;
    const detail = say('restoreDetail', { time: clock.text(backupAtMs) });
    yield csvRow([clock.text(atMs), eventText(type, lang), '', actorName, 1, detail, seq, '']);
  }

  for await (const walks of walksIn(scope)) {
    const rows = walks.flatMap((walk) =>
      doubtsOf(walk, lang).map(([what, work, detail]) => {
        const who = [...new Set(work.map((each) => whoText(each, t)))].join(', ');
        const particulars = [who, work.length, detail, work[0]?.seq, walk.round.id];
        return csvRow([clock.text(walk.atMs), what, walk.title, ...particulars]);
      }),
    );
    yield rows.join('');
  }
}
