import * as z from 'zod';
import {
  type Condition,
  conditionSchema,
  type Range,
  type Section,
} from '../checklists/checklist.ts';
import { plain } from '../checklists/plain.ts';
import { uuid } from '../text.ts';
import { readBounds } from './bounds.ts';
import type { Column } from './columns.ts';
import { splitOptions } from './prompts.ts';
import { filled, vocabulary } from './sheet.ts';
import { timeOf, weekdaysIn } from './times.ts';

// How the model's fields are written in a table's cells, each beside the way it is read back.

export type Cells = Partial<Record<Column, string>>;
type Guidance = Pick<Section, 'appliesWhen' | 'whenAbnormal'>;

export const kindOf = vocabulary({
  status:
    'status|check|checkbox|boolean|tick|ok|ok/not ok|ok/fail|pass/fail|visual|状态|勾选|正常/异常|目视|Sichtprüfung',
  reading: 'reading|number|numeric|value|measurement|meter|读数|数值|数字|测量|抄表|Messwert|Zahl',
  choice:
    'choice|select|option|options|list|dropdown|multiple choice|yes/no|选择|选项|单选|是/否|Auswahl',
  text: 'text|free text|note|comment|文本|文字',
  photo: 'photo|picture|image|照片|拍照|图片|Foto',
  section: 'section|分区',
  checklist: 'checklist|检查表',
});

const flagOf = vocabulary({ yes: 'yes|y|true|1|x|是|ja', no: 'no|n|false|0|否|nein' });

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
  try {
    return z.array(z.string()).parse(JSON.parse(cell));
  } catch {
    return splitOptions(cell);
  }
}

export function writeBound(range: Range | undefined, side: 'min' | 'max'): string | undefined {
  const value = range?.[side];
  if (value === undefined) return undefined;
  // A fourth decimal keeps 1.125 from looking like a thousand and more.
  const number = String(value).replace(/\.\d{3}$/, '$&0');
  if (!range?.[`${side}Exclusive`]) return number;
  return `${side === 'min' ? '>' : '<'}${number}`;
}

export function writeGuidance({ appliesWhen, whenAbnormal }: Guidance): Cells {
  const asked =
    whenAbnormal && filled([whenAbnormal.note ? 'note' : '', whenAbnormal.photo ? 'photo' : '']);
  return {
    hours: appliesWhen?.hours?.map(({ from, to }) => `${from}-${to}`).join(', '),
    weekdays: appliesWhen?.weekdays?.map((day) => DAYS[day - 1]).join(', '),
    ifCheck: appliesWhen?.answer?.checkId,
    ifAnswer: appliesWhen?.answer && writeList(appliesWhen.answer.isOneOf),
    whenAbnormal: asked && (asked.join(', ') || 'nothing'),
  };
}

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export interface Extras {
  guidance: Guidance & { id?: string };
  possible?: Range;
  meter?: boolean;
  /** The cells that made no sense. */
  unread: string[];
}

/** The columns that mean one thing only, and are never inferred from other text. */
export function readExtras(cells: Cells, pointMayGroup: boolean | undefined): Extras {
  const unread: string[] = [];
  const read = <Value>(columns: Column[], value: Value | undefined): Value | undefined => {
    const typed = filled(columns.map((column) => cells[column]));
    if (typed.length === 0) return undefined;
    if (value === undefined) unread.push(...typed);
    return value;
  };
  const listOf = (cell = ''): string[] => plain(cell).split(/ ?[,;、] ?/);
  const { shape } = conditionSchema;
  const hours = listOf(cells.hours).map((span) => {
    const [from, to] = span.split(/ ?[-~–] ?/).map(timeOf);
    return { from, to };
  });
  const weekdays = listOf(cells.weekdays).map((day) => {
    const named = weekdaysIn(day);
    return named.length === 1 ? named[0] : Number(day);
  });
  const answer = { checkId: cells.ifCheck, isOneOf: readList(cells.ifAnswer ?? '') };
  const condition: Condition = {
    hours: read(['hours'], shape.hours.safeParse(hours).data),
    weekdays: read(['weekdays'], shape.weekdays.safeParse(weekdays).data),
    answer: read(['ifCheck', 'ifAnswer'], shape.answer.safeParse(answer).data),
  };
  const asked = cells.whenAbnormal ?? '';
  const whenAbnormal = { note: /note|备注/i.test(asked), photo: /photo|照/i.test(asked) };
  const isAskedClear = whenAbnormal.note || whenAbnormal.photo || /^(nothing|无)$/i.test(asked);
  return {
    guidance: {
      id: uuid.safeParse(cells.id).data,
      appliesWhen: Object.values(condition).some(Boolean) ? condition : undefined,
      whenAbnormal: read(['whenAbnormal'], isAskedClear ? whenAbnormal : undefined),
    },
    possible: read(
      ['possibleMin', 'possibleMax'],
      readBounds(cells.possibleMin, cells.possibleMax, { pointMayGroup })?.normal,
    ),
    meter: read(['meter'], readFlag(cells.meter)),
    unread,
  };
}

export function unguardFormula(text: string): string {
  return text.replace(/^'(?='*[=+\-@＝＋－＠])/, '');
}
