import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { formulaOf } from '../../../shared/checklists/formulas/links.ts';
import { equationAt, limitsAt, textAt } from '../../../shared/checklists/formulas/text.ts';
import { isQuiet } from '../../../shared/checklists/quiet.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import { type Formula, MAX_DEPTH, MAX_STEPS } from '../../../shared/checks/formula.ts';
import type { CheckKind } from '../../../shared/checks/kinds.ts';
import { oneLine } from '../../../shared/checks/plain.ts';
import { beyondText, type Range, rangeText } from '../../../shared/checks/range.ts';
import { withoutPasswords } from '../../../shared/import/cells/passwords.ts';
import type {
  Draft,
  DraftCheck,
  Question,
  QuestionCode,
  RowRole,
} from '../../../shared/import/draft/draft.ts';
import type { Machine } from '../../../shared/import/equipment/row.ts';
import { SCHEDULE_COLUMNS, type ScheduleCells } from '../../../shared/import/schedules/cells.ts';
import type { Source } from '../../../shared/import/sheet.ts';
import { filled } from '../../../shared/import/texts.ts';
import { LANGUAGE_NAMES } from '../../../shared/words/languages.ts';
import { machineLine, ROW_FAULTS } from './print-equipment.ts';

const ASKS: Record<QuestionCode, (text: string) => string> = {
  'lone-number': (text) => `Is "${text}" a target, a minimum or a maximum?`,
  'relative-limit': (text) =>
    `"${text}" depends on another value. Which fixed limits apply, if any?`,
  'min-above-max': (text) => `In "${text}" the minimum is above the maximum. Are they swapped?`,
  'unclear-number': (text) => `The numbers in "${text}" can be read in two ways. Which is meant?`,
  'unclear-limit': (text) => `"${text}" gives no single normal range. Which limits apply, if any?`,
  'second-limit': (text) => `The limits have one end. Does "${text}" give the other?`,
  'no-value': (text) =>
    `The formula "${text}" was saved without its result. Open the file in a spreadsheet and save it again.`,
  'worked-out': (text) =>
    `The sheet calculates this answer ("${text}"). Should the operator type it?`,
  'no-expected': (text) => `Which of ${text} is the good answer, if any?`,
  'only-sometimes': (text) => `Is this asked on some rounds only ("${text}")?`,
  password: () => 'What looks like a password was struck out. Should every tablet show it?',
  'unclear-kind': (text) =>
    `Does "${text}" ask for a status, a reading, a choice, text or a photo?`,
  'unclear-row': () => 'This row has no place for an answer. Is it a check?',
  'unread-cell': (text) => `"${text}" was not used. Does it belong in the checklist?`,
  'unread-column': (text) =>
    `"${text}" was not used. If a column belongs in the checklist, point at it in the console, or give it a role in a mapping file.`,
  'unread-sheet': (text) => `No checks were found in the sheet "${text}". Should it have some?`,
  'hidden-sheet': (text) => `The sheet "${text}" is hidden, and was not read. Should it be?`,
  'hidden-row': () => 'This row is hidden in the sheet. Is it still checked?',
  'text-cut': () => 'A text was too long and has been cut. Is what remains enough?',
  'repeated-id': () =>
    'Several rows have this Id, and only one with its name unchanged keeps the history. To choose, clear the Id in the copies.',
  'formula-unread': (text) =>
    `"${text}" is no formula. Write one such as [Flow] - [Return], with names in brackets.`,
  'formula-name': (text) => `The formula needs "${text}", and its section has no such reading.`,
  'formula-ambiguous': (text) =>
    `"${text}" is ambiguous: several readings in the section have that name. Which is meant? [${text} #1] is the first.`,
  'formula-number': (text) =>
    `"${text}" in the formula can be read in two ways. Write it with a decimal point, and no thousands mark.`,
  'formula-loop': (text) => `"${text}" is in a loop: the formula depends on its own result.`,
  'formula-zero': (text) => `The formula "${text}" always divides by zero.`,
  'formula-too-big': () =>
    `A formula has at most ${MAX_STEPS} parts, and ${MAX_DEPTH} calculated readings one behind another.`,
  'formula-timed': () =>
    'A calculated reading has no hours or days of its own. Set them on a reading that it uses.',
  'unread-schedule': (text) =>
    `A schedule was left out, as "${text}" cannot be read or does not fit the rest of it. Write it like "every 3 months", "first Tuesday", "2027-04-01" or "2 weeks".`,
  'mixed-schedules': (text) =>
    `Only some checks are for "${text}", and no schedule was made. A schedule asks the whole checklist, so give each its own table.`,
  'second-options': (text) =>
    `"${text}" was left out. Give one translation for each option, in the same order and of at most 100 characters.`,
  'form-type': (text) =>
    `No check is like "${text}", so the answer is typed as text. Is it wanted?`,
  'form-left-out': (text) => `A checklist cannot hold this row ("${text}"), so it was left out.`,
  'form-repeat': (text) => `"${text}" is asked once, and does not repeat. Is it wanted?`,
  'form-constraint': (text) => `The constraint "${text}" was left out, so any answer is taken.`,
  'form-condition': (text) =>
    `The condition "${text}" was left out, so this is asked without it. Is it wanted?`,
  'form-setting': (text) => `The check was made without "${text}". Is it wanted?`,
  'form-language': (text) =>
    `"${text}" was left out. A checklist has two languages, and the second is one of ShiftCheck's.`,
  'spoiled-code': ROW_FAULTS['spoiled-code'],
  'too-much': ROW_FAULTS['too-much'],
  'equipment-differs': (text) =>
    `Two rows say different things of one machine ("${text}"). Is the first right?`,
};

const WHY_LEFT_OUT: Partial<Record<RowRole, string>> = {
  title: 'a title or a field above the checks',
  comment: 'a remark, or space for remarks',
  signature: 'a name, date or signature; operators sign on the tablet',
  unused: 'in no table of checks',
  question: 'not read; see the questions',
};

interface PrintedCheck {
  label: string;
  kind: CheckKind;
  unit?: string;
  min?: number;
  max?: number;
  criticalMin?: number;
  criticalMax?: number;
  severity?: string;
  minPerDay?: number;
  maxPerDay?: number;
  multiplier?: number;
  rollsOverAt?: number;
  formula?: string;
  /** In place of `min` and `max`, where a limit is relative. */
  minFormula?: string;
  maxFormula?: string;
  expected?: string;
  equipmentCode?: string;
  sourceRow: number;
}

/** Other programs rely on this shape. */
export interface PrintedDraft {
  sections: { title: string; checks: PrintedCheck[] }[];
  questions: { sourceRow: number; text: string }[];
  schedules?: ScheduleCells[];
  /** Only if the table has equipment codes. */
  equipment?: Machine[];
}

export function draftAsJson({ sections, questions, equipment, schedules }: Draft): PrintedDraft {
  return {
    sections: sections.map((section) => ({
      title: section.title,
      checks: section.checks.map((check) => printedCheck(section, check)),
    })),
    questions: printedQuestions(questions),
    schedules,
    equipment,
  };
}

export function draftAsText(draft: Draft): string {
  const { title, sections, questions, roundTimes } = draft;
  const at = (source: Source): string => placeOf(draft, source);
  const leftOut = leftOutLines(draft);
  const count = sections.reduce((sum, section) => sum + section.checks.length, 0);
  const lines = [
    inBoth(title, draft.secondTitle),
    ...sections.flatMap((section) => [
      '',
      inBoth(section.title, section.secondTitle),
      ...section.checks.map(
        (check) =>
          `${at(check.source)} ${inBoth(checkName(check), check.secondLabel)} [${describe(section, check)}]${check.equipmentCode ? ` on ${check.equipmentCode}` : ''}${check.documents ? `, see ${check.documents.join('; ')}` : ''}`,
      ),
    ]),
    ...(draft.equipment ? ['', 'Equipment', ...draft.equipment.map(machineLine)] : []),
    ...(leftOut.length > 0 ? ['', ...leftOut] : []),
    ...(questions.length > 0 ? ['', 'Questions'] : []),
    ...questions.map(
      (question) => `${at(question.source)} ${questionText(question)}${alsoIn(question)}`,
    ),
    '',
    `Sections: ${sections.length}. Checks: ${count}. Questions: ${questions.length}.`,
    ...(draft.secondLanguage ? [`Second language: ${LANGUAGE_NAMES[draft.secondLanguage]}.`] : []),
    ...(draft.schedules ?? []).map(scheduleLine),
    ...(draft.frequency ? [`Frequency: ${draft.frequency}.`] : []),
    ...(roundTimes.length > 0 ? [`Round times: ${roundTimes.join(', ')}.`] : []),
  ];
  return printable(lines);
}

/** Empty if every check that is judged can raise a finding. */
export function quietAsText(checks: Check[]): string {
  const count = checks.filter(isQuiet).length;
  if (count === 0) return '';
  return `Checks that can never raise a finding: ${count}. Give them limits or expected answers, in the sheet or on the checklist's page.`;
}

function scheduleLine({ name, repeats, ...others }: ScheduleCells): string {
  const settings = Object.entries(others).map(([column, cell]) => {
    const [title] = SCHEDULE_COLUMNS[column as keyof typeof others].split('|');
    return cell && `${title}: ${cell}`;
  });
  return `Schedule: ${filled([name, repeats, ...settings]).join('. ')}.`;
}

function inBoth(first: string, second: string | undefined): string {
  return filled([first, second]).join(' / ');
}

/** The filled rows that gave the checklist nothing, and why. Empty if there are none. */
export function leftOutAsText(draft: Draft): string {
  return printable(leftOutLines(draft));
}

function leftOutLines(draft: Draft): string[] {
  const lines = draft.rows.flatMap((row) => {
    const why = WHY_LEFT_OUT[row.role];
    const text = withoutPasswords(oneLine(filled(row.cells).join(' ')));
    const isTheTitle = row.role === 'title' && text === draft.title;
    return why && !isTheTitle ? [`${placeOf(draft, row)} ${text} [${why}]`] : [];
  });
  return lines.length > 0 ? ['Left out', ...lines] : [];
}

function placeOf({ rows }: Draft, { sheet, row }: Source): string {
  if (row === 0) return '  added in the editor:';
  const hasSeveralSheets = rows[0]?.sheet !== rows.at(-1)?.sheet;
  return `  ${hasSeveralSheets ? `${sheet} ` : ''}row ${row}:`;
}

/** A cell's control characters must not drive the terminal. */
export function printable(lines: string[]): string {
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');
}

/** The other rows that a question stands for. */
function alsoIn({ source, parts = [] }: Question): string {
  const places = parts
    .filter((part) => part.source.row !== source.row || part.source.sheet !== source.sheet)
    .map(({ source: { sheet, row } }) => (sheet === source.sheet ? `${row}` : `${sheet} ${row}`));
  return places.length > 0 ? ` Also rows ${[...new Set(places)].join(', ')}.` : '';
}

/** A program finds a row's questions by its number, so each row has its own entry. */
function printedQuestions(questions: Question[]): PrintedDraft['questions'] {
  const parts = questions.flatMap((question): Question[] => question.parts ?? [question]);
  const entries = parts.map((part) => {
    const printed = { sourceRow: part.source.row, text: questionText(part) };
    return [JSON.stringify([part.source.sheet, printed]), printed] as const;
  });
  return [...new Map(entries).values()];
}

export function questionText({ code, params }: Question): string {
  return filled([params.subject, ASKS[code](params.text)]).join(': ');
}

function printedCheck(section: Section, check: DraftCheck): PrintedCheck {
  const text = (formula?: Formula): string | undefined =>
    formula && textAt({ section, check }, formula);
  const { unit, normal, critical, perDay, multiplier, rollsOverAt } = measureOf(check) ?? {};
  return {
    label: checkName(check),
    kind: check.kind,
    unit,
    min: normal?.min,
    max: normal?.max,
    ...{ criticalMin: critical?.min, criticalMax: critical?.max, severity: severityIn(check) },
    ...{ minPerDay: perDay?.min, maxPerDay: perDay?.max, multiplier, rollsOverAt },
    formula: text(formulaOf(check)),
    minFormula: text(normal?.minFormula),
    maxFormula: text(normal?.maxFormula),
    expected: listed(check, 'expected'),
    equipmentCode: check.equipmentCode,
    sourceRow: check.source.row,
  };
}

function severityIn(check: Check): string | undefined {
  return 'severity' in check ? check.severity : undefined;
}

export function describe(section: Section, check: Check): string {
  const { critical, perDay, multiplier, rollsOverAt } = measureOf(check) ?? {};
  const more = Object.entries({
    critical: beyondText(critical),
    severity: severityIn(check),
    'per day': rangeText(perDay),
    multiplier,
    'rolls over at': rollsOverAt,
  }).flatMap(([name, value]) => (value ? `${name} ${value}` : []));
  return [describeKind(section, check), ...more].join(', ');
}

function describeKind(section: Section, check: Check): string {
  const [options, expected] = [listed(check, 'options'), listed(check, 'expected')];
  if (options) return expected ? `${options}, expected ${expected}` : options;
  const place = { section, check };
  const { normal } = measureOf(check) ?? {};
  const limits = normal?.minFormula || normal?.maxFormula ? [limitsAt(place)] : boundsOf(normal);
  return filled([check.kind, equationAt(place), ...limits, unitOf(check)]).join(' ');
}

function listed(check: Check, field: 'options' | 'expected'): string | undefined {
  return ('options' in check && check[field].join('/')) || undefined;
}

function boundsOf({ min, max, minExclusive, maxExclusive }: Range = {}): string[] {
  return [
    min === undefined ? '' : `${minExclusive ? '>' : '≥'}${min}`,
    max === undefined ? '' : `${maxExclusive ? '<' : '≤'}${max}`,
  ];
}
