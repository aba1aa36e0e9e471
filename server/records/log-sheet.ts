import { valueCell } from '../../shared/answers/value-text.ts';
import { Problem } from '../../shared/api/problems.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { checkName } from '../../shared/checklists/checklist.ts';
import { MAX_SHEET_CELLS, MAX_SHEET_ROUNDS } from '../../shared/records/api.ts';
import { type RoundWords, roundWordsIn } from '../../shared/records/round-words.ts';
import { type Words, wordsIn } from '../../shared/records/words.ts';
import type { Assessment, Gap } from '../../shared/rounds/assess.ts';
import type { Round } from '../../shared/rounds/round.ts';
import { readVersion } from '../checklists/versions.ts';
import { found } from '../http/route.ts';
import { roundSettings } from '../rounds/assess.ts';
import { rounds } from '../rounds/tables.ts';
import type { Scope } from './scope.ts';
import { lineKey, sheetLines } from './sheet-lines.ts';
import { heads, titleRows } from './sheet-parts.ts';
import { siteClock } from './site-clock.ts';
import { assessWalk, roundsIn, type Walk, type WalkedAnswer, walksIn } from './walks.ts';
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

function answerCell({ confirm, standing, conflicts }: WalkedAnswer, t: Words): Cell {
  const value = valueCell(confirm.value, t);
  if (conflicts > 0) return { value, look: 'conflict' };
  if (confirm.value === null) return null;
  return standing.some(({ abnormal }) => abnormal) ? { value, look: 'abnormal' } : value;
}

/** Until a round is finished, a check that it still asks is left blank. */
function gapCell(gap: Gap, round: Round, say: RoundWords): Cell {
  if (gap === 'unanswered') return round.finished ? say(gap) : null;
  if (gap === 'other_version') return say('otherVersion');
  return say(gap === 'does_not_apply' ? 'notApplicable' : 'outOfService');
}

function stateText({ skipped }: Round, assessment: Assessment, say: RoundWords): string {
  const { state, answered, checkCount } = assessment;
  if (state === 'skipped') return `${say(state)}: ${skipped?.reason}`;
  if (state !== 'incomplete') return say(state);
  return `${say(state)}: ${say('answeredOf', { answered, checkCount })}`;
}

/** A round's cells by line. A gap goes on the line of the first of its versions to have the check. */
function cellsOf(
  { round, versions, answers }: Walk,
  gaps: Map<string, Gap>,
  { t, say }: { t: Words; say: RoundWords },
): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const [checkId, gap] of gaps) {
    const { check } = found(
      versions.find(({ places }) => places.has(checkId))?.places.get(checkId),
    );
    cells.set(lineKey(check), gapCell(gap, round, say));
  }
  for (const answer of answers) {
    const cell = answerCell(answer, t);
    if (cell !== null) cells.set(lineKey(answer.place.check), cell);
  }
  return cells;
}

/** One checklist's rounds against its checks, and a second sheet of what was noted. */
export async function logSheet(
  scope: Scope,
  checklistId: string,
  roundsRun: 'across' | 'down',
): Promise<Sheet[]> {
  const t = wordsIn(scope.lang);
  const say = roundWordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  const latest = found(await readVersion(scope.db, scope.site.id, checklistId));
  const roundCount = await scope.db.$count(rounds, roundsIn(scope, checklistId));
  const settingOf = await roundSettings(scope.db, scope.site.id, scope.nowMs);

  const used = new Map<number, ChecklistVersion>();
  const columns: { headings: Cell[]; cells: Map<string, Cell> }[] = [];
  const notes: Cell[][] = [];
  for await (const walks of walksIn(scope, checklistId)) {
    for (const walk of walks) {
      const { round, atMs, versions, answers } = walk;
      for (const { checklist, places } of versions) {
        refuseIfLarge(roundCount, places.size);
        used.set(checklist.version, checklist);
      }
      const when = clock.date(atMs);
      const names = new Set(answers.map(({ confirm }) => confirm.by.name));
      const who = [...names].join(', ') || round.started.by.name;
      const { assessment, gaps } = assessWalk(walk, await settingOf(round));
      const state = stateText(round, assessment, say);
      columns.push({
        headings: [...heads([when]), who, state, round.checklistVersions.join(', ')],
        cells: cellsOf(walk, gaps, { t, say }),
      });
      for (const answer of answers) {
        const { section, check } = answer.place;
        for (const { by, note = null, reason = null } of answer.standing) {
          if (!note && !reason) continue;
          const where = [when, section.title, checkName(check)];
          notes.push([...where, answerCell(answer, t), by.name, note, reason]);
        }
      }
    }
  }
  const checks = sheetLines(used.size > 0 ? [...used.values()] : [latest]);
  refuseIfLarge(roundCount, checks.length);

  // As on paper, who walked each round comes after its last check.
  const checkNames = heads([t('section'), t('check'), t('unit'), t('limits')]);
  const roundNames = heads([t('round'), t('who'), t('state'), t('version')]);
  const top = titleRows(scope, latest.title, t('sheetKey'));
  const across = roundsRun === 'across';
  const rows: Cell[][] = across
    ? [
        [...checkNames, ...columns.map(({ headings }) => headings[0] ?? null)],
        ...checks.map(({ key, headings }) => [
          ...headings,
          ...columns.map(({ cells }) => cells.get(key) ?? null),
        ]),
        ...[1, 2, 3].map((line) => [
          ...[roundNames[line] ?? null, ...heads(['', '', ''])],
          ...columns.map(({ headings }) => headings[line] ?? null),
        ]),
      ]
    : [
        ...checkNames.map((name, line) => [
          name,
          ...heads(checks.map(({ headings }) => headings[line] ?? '')),
          ...(line === 1 ? roundNames.slice(1) : heads(['', '', ''])),
        ]),
        ...columns.map(({ headings: [when = null, ...rest], cells }) => [
          when,
          ...checks.map(({ key }) => cells.get(key) ?? null),
          ...rest,
        ]),
      ];

  const noteNames = ['round', 'section', 'check', 'answer', 'who', 'note', 'reason'] as const;
  return [
    {
      name: t('logSheet'),
      rows: [...top, ...rows],
      widths: (rows[0] ?? []).map((_, index) => (across && [24, 34, 10, 18][index]) || 20),
      frozen: across ? [top.length + 1, 4] : [top.length + 4, 1],
    },
    {
      name: t('notes'),
      rows: [heads(noteNames.map((name) => t(name))), ...notes],
      widths: [19, 24, 34, 16, 16, 50, 40],
      frozen: [1, 0],
    },
  ];
}
