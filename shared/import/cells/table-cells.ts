import * as z from 'zod';
import type { Check } from '../../checklists/checklist.ts';
import {
  adviceSchema,
  type Condition,
  conditionSchema,
  type Section,
} from '../../checklists/checklist.ts';
import { fieldsOf, type KindField } from '../../checks/kinds.ts';
import { valuesOf, writeNumber } from '../../checks/numbers.ts';
import { plain } from '../../checks/plain.ts';
import type { Range } from '../../checks/range.ts';
import type { Grade } from '../../checks/rules.ts';
import { uuid } from '../../text.ts';
import type { Doubt, Way } from '../draft/draft.ts';
import { filled, vocabulary } from '../texts.ts';
import { readBounds } from './bounds.ts';
import type { Column } from './columns.ts';
import { FIELD_COLUMNS, type FieldColumns } from './columns.ts';
import { readDocuments, writeDocuments } from './document-cells.ts';
import { withoutPasswords } from './passwords.ts';
import { splitOptions } from './prompts.ts';
import { timeOf, weekdaysIn } from './times.ts';

// How the model's fields are written in a table's cells, each beside the way it is read back.

export type Cells = Partial<Record<Column, string>>;
type Guidance = Pick<
  Section,
  'documents' | 'appliesWhen' | 'whenAbnormal' | 'criticalInstruction' | 'callNumber'
>;

const flagOf = vocabulary(
  { yes: 'yes|y|true|1|x|是|ja|sí', no: 'no|n|false|0|否|nein' },
  { yes: ['trail.value.yes'], no: ['trail.value.no'] },
);
const gradeIn = vocabulary<Grade>(
  { low: 'low|minor', medium: 'medium|med|normal', high: 'high|major', critical: 'critical|crit' },
  {
    low: ['severity.level.low'],
    medium: ['severity.level.medium'],
    high: ['severity.level.high'],
    critical: ['severity.level.critical'],
  },
);
const askedOf = vocabulary(
  { note: 'note', photo: 'photo', nothing: 'nothing' },
  { note: ['term.note'], photo: ['term.photo'], nothing: ['checklist.none'] },
);

export function writeFlag(flag: boolean | undefined): string | undefined {
  if (flag === undefined) return undefined;
  return flag ? 'yes' : 'no';
}

export function readFlag(cell: string | undefined): boolean | undefined {
  const flag = flagOf(cell ?? '');
  return flag && flag === 'yes';
}

/** "Open/Closed", or a JSON array where that would not read back the same. */
export function writeList(items: string[]): string {
  const joined = items.join('/');
  const isFaithful = JSON.stringify(readList(joined)) === JSON.stringify(items);
  return isFaithful && !/[\p{C}]/u.test(joined) ? joined : JSON.stringify(items);
}

export function readList(cell: string): string[] {
  // Throwing is slow, and most cells are no JSON.
  if (!cell.trimStart().startsWith('[')) return splitOptions(cell);
  try {
    return z.array(z.string()).parse(JSON.parse(cell));
  } catch {
    return splitOptions(cell);
  }
}

/** One number above zero, as in "40", "x40" or "× 0,1". */
function readAmount(
  cell: string | undefined,
  pointMayGroup: boolean | undefined,
): number | undefined {
  const [value, other] = valuesOf(plain(cell ?? '').replace(/^[x×*] ?/i, ''), pointMayGroup);
  return value !== undefined && value > 0 && other === undefined ? value : undefined;
}

function writeBound(range: Range | undefined, side: 'min' | 'max'): string | undefined {
  const value = range?.[side];
  if (value === undefined) return undefined;
  const number = writeNumber(value);
  if (!range?.[`${side}Exclusive`]) return number;
  return `${side === 'min' ? '>' : '<'}${number}`;
}

/** The cells for the fields of a check's own kind. */
export function writeFields(check: Check): Cells {
  const cells: Cells = {};
  for (const field of fieldsOf(check.kind)) {
    const columns = FIELD_COLUMNS[field];
    const value = (check as Partial<Record<KindField, unknown>>)[field];
    if (!columns) continue;
    if ('text' in columns) cells[columns.text] = value as string;
    else if ('grade' in columns) cells[columns.grade] = value as Grade;
    else if ('amount' in columns)
      cells[columns.amount] = value ? writeNumber(value as number) : undefined;
    else if ('flag' in columns) cells[columns.flag] = writeFlag(value as boolean);
    else if ('list' in columns) cells[columns.list] = writeList((value as string[]) ?? []);
    else for (const side of SIDES) cells[columns[side]] = writeBound(value as Range, side);
  }
  return cells;
}

/** Reads back what `writeFields` wrote. A cell that makes no sense gives a doubt, and no value. */
export function readFields(
  fields: KindField[],
  cells: Cells,
  pointMayGroup: boolean | undefined,
): { values: Partial<Record<KindField, unknown>>; doubts: Doubt[] } {
  const doubts: Doubt[] = [];
  function read(columns: FieldColumns | null): unknown {
    if (!columns) return undefined;
    if ('text' in columns) return cells[columns.text];
    if ('list' in columns) return readList(cells[columns.list] ?? '');
    const typed = filled(Object.values<Column>(columns).map((column) => cells[column]));
    if (typed.length === 0) return undefined;
    const limit =
      'min' in columns
        ? readBounds(cells[columns.min], cells[columns.max], {
            pointMayGroup,
            unit: columns === FIELD_COLUMNS.critical ? cells.unit : undefined,
          })
        : undefined;
    const grade = 'grade' in columns ? gradeIn(cells[columns.grade] ?? '') : undefined;
    const amount =
      'amount' in columns ? readAmount(cells[columns.amount], pointMayGroup) : undefined;
    const value =
      'flag' in columns ? readFlag(cells[columns.flag]) : (grade ?? amount ?? limit?.normal);
    const own: Way[] =
      columns === FIELD_COLUMNS.critical
        ? [{ name: 'own-limits', normal: {}, isCritical: true }]
        : [];
    // The ways that come with a doubt about limits all set the normal ones.
    if (limit?.doubt && columns === FIELD_COLUMNS.normal) doubts.push(limit.doubt);
    else if (value === undefined) doubts.push(...unreadDoubts(typed, own));
    return value;
  }
  const values = Object.fromEntries(fields.map((field) => [field, read(FIELD_COLUMNS[field])]));
  return { values, doubts };
}

/** Dropping one of these without a word would silence an alarm that the sheet's author counts on. */
const ALARM_FIELDS: KindField[] = ['critical', 'severity', 'perDay', 'multiplier', 'rollsOverAt'];

/** The filled cells that ask for an alarm which a check with these fields cannot give. */
export function strayAlarmCells(fields: KindField[], cells: Cells): string[] {
  const stray = ALARM_FIELDS.filter((field) => !fields.includes(field));
  const columns = stray.flatMap((field) => Object.values<Column>(FIELD_COLUMNS[field] ?? {}));
  return filled(columns.map((column) => cells[column]));
}

export function unreadDoubts(texts: string[], ways: Way[] = []): Doubt[] {
  if (texts.length === 0) return [];
  const text = texts.join(' | ');
  const keep: Way = { name: 'as-instructions', text: withoutPasswords(text) };
  return [{ code: 'unread-cell', text, ways: [...ways, keep] }];
}

export function writeGuidance(guidance: Guidance): Cells {
  const { documents, appliesWhen, whenAbnormal, criticalInstruction, callNumber } = guidance;
  const asked =
    whenAbnormal && filled([whenAbnormal.note ? 'note' : '', whenAbnormal.photo ? 'photo' : '']);
  return {
    documents: writeDocuments(documents),
    hours: appliesWhen?.hours?.map(({ from, to }) => `${from}-${to}`).join(', '),
    weekdays: appliesWhen?.weekdays?.map((day) => DAYS[day - 1]).join(', '),
    ifCheck: appliesWhen?.answer?.checkId,
    ifAnswer: appliesWhen?.answer && writeList(appliesWhen.answer.isOneOf),
    whenAbnormal: asked && (asked.join(', ') || 'nothing'),
    criticalInstruction,
    callNumber,
  };
}

const SIDES = ['min', 'max'] as const;
const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export interface Extras {
  guidance: Guidance & { id?: string };
  /** The cells that made no sense. */
  unread: string[];
}

/** The columns that mean one thing only, and are never inferred from other text. */
export function readExtras(cells: Cells): Extras {
  const unread: string[] = [];
  const read = <Value>(columns: Column[], parse: () => Value | undefined): Value | undefined => {
    const typed = filled(columns.map((column) => cells[column]));
    if (typed.length === 0) return undefined;
    const value = parse();
    if (value === undefined) unread.push(...typed);
    return value;
  };
  const listOf = (cell = ''): string[] => plain(cell).split(/ ?[,;、] ?/);
  const { shape } = conditionSchema;
  const hours = (): object[] =>
    listOf(cells.hours).map((span) => {
      const [from, to] = span.split(/ ?[-~–] ?/).map(timeOf);
      return { from, to };
    });
  const weekdays = (): unknown[] =>
    listOf(cells.weekdays).map((day) => {
      const named = weekdaysIn(day);
      return named.length === 1 ? named[0] : Number(day);
    });
  const answer = { checkId: cells.ifCheck, isOneOf: readList(cells.ifAnswer ?? '') };
  const condition: Condition = {
    hours: read(['hours'], () => shape.hours.safeParse(hours()).data),
    weekdays: read(['weekdays'], () => shape.weekdays.safeParse(weekdays()).data),
    answer: read(['ifCheck', 'ifAnswer'], () => shape.answer.safeParse(answer).data),
  };
  const asked = cells.whenAbnormal ?? '';
  const askedFor = asked.split(/[\s,;+/]+/).map(askedOf);
  const whenAbnormal = {
    note: askedFor.includes('note') || /note|备注/i.test(asked),
    photo: askedFor.includes('photo') || /photo|照/i.test(asked),
  };
  const documents = read(['documents'], () => readDocuments(cells.documents));
  const isAskedClear = whenAbnormal.note || whenAbnormal.photo || askedOf(asked) === 'nothing';
  const advice = (column: 'criticalInstruction' | 'callNumber'): string | undefined =>
    read([column], () => adviceSchema.shape[column].safeParse(cells[column]).data);
  return {
    guidance: {
      id: cells.id && uuid.safeParse(cells.id).data,
      documents: documents?.length ? documents : undefined,
      appliesWhen: Object.values(condition).some(Boolean) ? condition : undefined,
      whenAbnormal: read(['whenAbnormal'], () => (isAskedClear ? whenAbnormal : undefined)),
      criticalInstruction: advice('criticalInstruction'),
      callNumber: advice('callNumber'),
    },
    unread,
  };
}

export function unguardFormula(text: string): string {
  return text.replace(/^'(?='*[=+\-@＝＋－＠])/, '');
}
