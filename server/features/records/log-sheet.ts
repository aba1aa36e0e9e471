import { meterFieldsOf, verdictOf } from '../../../shared/answers/answer.ts';
import {
  type Contribution,
  contributionsOf,
  deedOf,
} from '../../../shared/answers/contributions.ts';
import { valueCredits } from '../../../shared/answers/credits.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Check, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { lackText } from '../../../shared/checklists/formulas/lack.ts';
import { localise } from '../../../shared/checklists/localise.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { valueCell } from '../../../shared/checklists/value-text.ts';
import { replacementText } from '../../../shared/readings/use-text.ts';
import { MAX_SHEET_CELLS, MAX_SHEET_ROUNDS } from '../../../shared/records/api.ts';
import { marksOf, whoText } from '../../../shared/records/marks.ts';
import type { Assessed, Assessment, Gap } from '../../../shared/rounds/assess.ts';
import { type Oversight, reviewState } from '../../../shared/rounds/oversight.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { skipReason } from '../../../shared/rounds/skips.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Words } from '../../../shared/words/words.ts';
import { found } from '../../core/api/route.ts';
import { wordsIn } from '../../core/words.ts';
import { readVersion } from '../checklists/versions.ts';
import { roundSettings } from '../rounds/assess.ts';
import { rounds } from '../rounds/tables.ts';
import {
  type AnsweredRound,
  answeredRoundsIn,
  assessAnswered,
  type PlacedAnswer,
  roundsIn,
} from './answered-rounds.ts';
import type { Scope } from './scope.ts';
import { gridSheet, type RoundColumn } from './sheet-grid.ts';
import { codedName, lineKey, sheetLines } from './sheet-lines.ts';
import { heads, titleRows } from './sheet-parts.ts';
import { sheetUse } from './sheet-use.ts';
import { siteClock } from './site-clock.ts';
import type { Cell, Sheet } from './workbook.ts';

/** Excel holds 16,384 columns, and a round or a check may become one. */
function refuseIfLarge(roundCount: number, checkCount: number): void {
  const fits = Math.max(roundCount, checkCount) <= MAX_SHEET_ROUNDS;
  if (fits && roundCount * checkCount <= MAX_SHEET_CELLS) return;
  throw new Problem(
    'too_large',
    `A log sheet holds ${MAX_SHEET_CELLS} answers in ${MAX_SHEET_ROUNDS} rounds, and this has ${roundCount} rounds of ${checkCount} checks. Choose a shorter period, or take the answers as CSV.`,
  );
}

function answerCell({ confirm, standing, conflicts, place }: PlacedAnswer, t: Words): Cell {
  const value = valueCell(confirm.value, t, place.check);
  const { decimals } = confirm;
  const { abnormal, critical } = verdictOf(standing);
  const word = critical && t('severity.level.critical');
  if (conflicts.length > 0) return { value, decimals, look: 'conflict', word };
  if (confirm.value === null) return null;
  if (abnormal) return { value, decimals, look: critical ? 'critical' : 'abnormal', word };
  return decimals ? { value, decimals } : value;
}

function authorCell(
  { confirm, standing }: PlacedAnswer,
  t: Words,
  time: (atMs: number) => string,
): Cell {
  if (confirm.value === null) return null;
  return valueCredits(standing)
    .flatMap((credit) => [
      whoText(credit, t),
      time(trustedTimeMs(credit)),
      ...marksOf({ ...credit, paper: undefined }, t),
    ])
    .join('\n');
}

/** A row for each note, photo, choice, correction or open conflict of an answer, in its own author's name. */
function noteRows(
  answer: PlacedAnswer,
  when: Date,
  t: Words,
  date: (atMs: number) => Date,
): Cell[][] {
  const { section, check } = answer.place;
  const row = (part: Contribution, value: Cell, what: string): Cell[] => [
    ...[when, section.title, codedName(check), value, whoText(part.credit, t)],
    ...[part.note ?? null, part.credit.reason ?? null, what],
    ...[date(trustedTimeMs(part.credit)), part.photos.length || null],
  ];
  const isNotable = ({ role, note, photos, credit }: Contribution): boolean =>
    !!(role === 'chose' || note || photos.length > 0 || credit.reason);
  const [giver] = contributionsOf(answer.standing.filter(({ replaced }) => replaced)).slice(-1);
  const { replaced } = meterFieldsOf(answer.standing);
  return [
    ...(giver && replaced
      ? [
          row(
            { ...giver, note: replacementText(replaced, t), photos: [] },
            answerCell(answer, t),
            t('meter.across.replacement'),
          ),
        ]
      : []),
    ...contributionsOf(answer.standing)
      .filter(isNotable)
      .map((part) => row(part, answerCell(answer, t), t(`report.deed.${deedOf(part)}`))),
    ...answer.conflicts.flatMap((confirm) => {
      const value = answerCell({ ...answer, confirm, standing: [confirm], conflicts: [] }, t);
      return contributionsOf([confirm]).map((part) => row(part, value, t('outcome.conflict')));
    }),
  ];
}

/** Until a round is finished, a check that it still asks is left blank. */
function gapCell(gap: Gap, round: Round, t: Words): Cell {
  if (gap === 'unanswered') return round.finished ? t('answer.unanswered') : null;
  if (typeof gap === 'string') return t(`gap.${gap}`);
  return t('common.labelled', { label: t('gap.outOfService'), text: gap.reason });
}

/** Who signed a round off and when, and whether it has changed since. */
function signOffText(oversight: Oversight, t: Words, time: (atMs: number) => string): string {
  const [state, stamp] = [reviewState(oversight), oversight.review?.stamp];
  const signer = stamp ? [whoText(stamp, t), time(trustedTimeMs(stamp))] : [];
  return [...signer, ...(state === 'signed_off' ? [] : [t(`pdf.review.${state}`)])].join('\n');
}

function stateText({ skipped }: Round, assessment: Assessment, t: Words): string {
  const { state, answered, checkCount: total } = assessment;
  const label = t(`round.state.${state}`);
  if (state === 'skipped')
    return t('common.labelled', { label, text: skipped && skipReason(skipped, t) });
  if (state !== 'incomplete') return label;
  return t('common.labelled', { label, text: t('count.answered', { answered, total }) });
}

/** A round's cells by line. A gap goes on the line of the first of its versions to have the check. */
function cellsOf(
  { round, versions, answers }: AnsweredRound,
  { gaps, worked }: Assessed,
  t: Words,
): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const [checkId, gap] of gaps) {
    const { check } = found(
      versions.find(({ places }) => places.has(checkId))?.places.get(checkId),
    );
    cells.set(lineKey(check), gapCell(gap, round, t));
  }
  for (const { check, lack } of worked.values()) {
    if (lack && (round.finished || lack.why !== 'unanswered'))
      cells.set(lineKey(check), lackText(lack, t));
  }
  for (const answer of answers) {
    const cell = answerCell(answer, t);
    if (cell !== null) cells.set(lineKey(answer.place.check), cell);
  }
  return cells;
}

/** One checklist's rounds against its checks, then what was noted, then who gave each answer and when. */
export async function logSheet(
  scope: Scope,
  checklistId: string,
  roundsRun: 'across' | 'down',
): Promise<Sheet[]> {
  const t = wordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  const latest = localise(
    found(await readVersion(scope.db, scope.site.id, checklistId)),
    scope.lang,
  );
  const roundCount = await scope.db.$count(rounds, roundsIn(scope, checklistId));
  const settingOf = await roundSettings(scope.db, scope.site.id, scope.nowMs);

  const used = new Map<number, ChecklistVersion>();
  const [values, authors]: [RoundColumn[], RoundColumn[]] = [[], []];
  const notes: Cell[][] = [];
  const metered: { roundId: string; check: Check; column: number }[] = [];
  // A round is filed under its window's opening, which may be long before it was walked.
  let { toMs } = scope;
  for await (const batch of answeredRoundsIn(scope, checklistId, scope.lang)) {
    for (const answered of batch) {
      const { round, oversight, atMs, versions, answers } = answered;
      for (const { checklist, places } of versions) {
        refuseIfLarge(roundCount, places.size);
        used.set(checklist.version, checklist);
      }
      const when = clock.date(atMs);
      const credits = answers.flatMap(({ standing }) => valueCredits(standing));
      toMs = Math.max(toMs, ...credits.map(trustedTimeMs));
      const who = [
        ...new Set(
          (credits.length > 0 ? credits : [round.started]).map((each) => whoText(each, t)),
        ),
      ];
      const assessed = assessAnswered(answered, {
        ...(await settingOf(round)),
        checklists: versions.map(({ checklist }) => checklist),
      });
      const state = stateText(round, assessed.assessment, t);
      const headings = [
        ...heads([when]),
        t.list(who),
        state,
        t.list(round.checklistVersions),
        signOffText(oversight, t, clock.text),
      ];
      for (const { place } of answers.filter(({ place }) => measureOf(place.check)?.meter))
        metered.push({ roundId: round.id, check: place.check, column: values.length });
      values.push({ headings, cells: cellsOf(answered, assessed, t) });
      authors.push({
        headings,
        cells: new Map(
          answers.map((answer) => [lineKey(answer.place.check), authorCell(answer, t, clock.text)]),
        ),
      });
      for (const answer of answers) notes.push(...noteRows(answer, when, t, clock.date));
    }
  }
  const checks = sheetLines(used.size > 0 ? [...used.values()] : [latest], t);
  refuseIfLarge(roundCount, checks.length);

  const usage = await sheetUse({ ...scope, toMs }, [...used.values()], t);
  for (const { roundId, check, column } of metered)
    for (const [key, cell] of usage(roundId, check)) values[column]?.cells.set(key, cell);

  const grid = { checks, roundsRun, top: titleRows(scope, latest.title, t('report.sheetKey')) };
  const noteNames = [
    'column.round',
    'term.section',
    'term.check',
    'term.answer',
    'column.who',
    'term.note',
    'term.reason',
    'column.what',
    'column.madeAt',
    'term.photos',
  ] as const;
  return [
    gridSheet(t('report.logSheet'), { ...grid, rounds: values }, t),
    {
      name: t('report.notes'),
      rows: [heads(noteNames.map((name) => t(name))), ...notes],
      widths: [19, 24, 34, 16, 16, 50, 40, 20, 19, 10],
      frozen: [1, 0],
    },
    gridSheet(
      t('report.whoAndWhen'),
      {
        ...grid,
        checks: checks.filter(({ isUse }) => !isUse),
        top: titleRows(scope, latest.title, t('report.whoAndWhen')),
        rounds: authors,
      },
      t,
    ),
  ];
}
