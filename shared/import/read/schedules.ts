import { Temporal } from 'temporal-polyfill';
import { takesNotice } from '../../schedules/repeat-kinds.ts';
import { kindOf } from '../cells/columns.ts';
import { isBlankMark } from '../cells/prompts.ts';
import type { DraftBuilder } from '../draft/builder.ts';
import { type Line, shownAt, sourceAt } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import { isCheckRole, roleOfLine } from '../mapping/mapping.ts';
import { readDays } from '../schedules/amounts.ts';
import {
  MAX_SCHEDULE_CELL_LENGTH,
  MAX_TABLE_SCHEDULES,
  SCHEDULE_FIELDS,
  type ScheduleCells,
} from '../schedules/cells.ts';
import { readSchedule } from '../schedules/plans.ts';
import type { Source } from '../sheet.ts';
import { clip, distinct, filled, vocabulary } from '../texts.ts';
import { Fields, type Texts } from './fields.ts';

const typeOf = vocabulary({ schedule: 'schedule|programación|计划' });
/** Whether cells can be read does not depend on the day. */
const ANY_DAY = Temporal.PlainDate.from('2024-01-01');

export function isScheduleType(cell: string | undefined): boolean {
  return typeOf(cell ?? '') !== undefined;
}

/**
 * What a Frequency is good for, if every check has the same. Daily or more often says too little
 * of the times to be made a schedule unasked. A bare number may be hertz.
 */
export function useOfFrequency(cells: string[]): 'schedule' | 'offer' | undefined {
  const [repeats = '', another] = distinct(cells);
  if (another !== undefined || /^\d*$/.test(repeats)) return undefined;
  const read = readSchedule({ repeats }, ANY_DAY);
  if (!('plan' in read)) return undefined;
  return takesNotice(read.plan.repeat.kind) ? 'schedule' : 'offer';
}

interface Found {
  source: Source;
  texts: Texts;
  cells: ScheduleCells;
}

function foundIn(block: Block, lines: Line[]): Found[] {
  const fields = new Fields(block);
  const header = lines.find((line) => roleOfLine(block, line.index) === 'header');
  const roles = SCHEDULE_FIELDS.filter((role) => fields.of(role).length > 0);
  return lines.flatMap((line) => {
    const role = roleOfLine(block, line.index);
    if (role === 'header' || role === 'skip') return [];
    const texts = fields.textsIn(fields.unmerged(line));
    const type = kindOf(texts.kind ?? '');
    const isCheck = isCheckRole(role) && type !== 'checklist' && type !== 'section';
    if (!isCheck && !isScheduleType(texts.kind) && !roles.some((each) => texts[each])) return [];
    const cells = roles.map((each) => {
      const typed = texts[each] ?? '';
      // "None" under Notice turns the default off.
      const isBlank = isBlankMark(typed) && !(each === 'notice' && readDays(typed) === 0);
      const cell = isBlank ? '' : clip(typed, MAX_SCHEDULE_CELL_LENGTH);
      // "30" under "Window (days)"
      const title = header ? shownAt(header, fields.of(each)[0] ?? -1) : '';
      const [, unit] = /[(（](.{1,20})[)）]/.exec(title) ?? [];
      return [each, unit && each !== 'crew' && /^[\d.,]+$/.test(cell) ? `${cell} ${unit}` : cell];
    });
    const source = sourceAt(block, line.index, fields.of('check').at(-1) ?? 0);
    return { source, texts, cells: Object.fromEntries(cells) };
  });
}

/** The one schedule that stands beside the checks. It is given by the first of them, and may be repeated below. */
function besideChecks(found: Found[], isEverywhere: boolean, builder: DraftBuilder): Found[] {
  const stated = found.filter(({ cells }) => Object.values(cells).some(Boolean));
  const [first] = stated;
  if (!first) return [];
  const said = SCHEDULE_FIELDS.map((role) =>
    distinct(filled(stated.map(({ cells }) => cells[role]))),
  );
  const mixed = said.find((texts) => texts.length > 1);
  if (mixed || !isEverywhere || !found[0]?.cells.repeats) {
    const text = (mixed ?? said.flat()).join(' | ');
    builder.ask({ code: 'mixed-schedules', text, ways: [] }, first.source);
    return [];
  }
  const merged = SCHEDULE_FIELDS.flatMap((role, at) =>
    role in first.cells ? [[role, said[at]?.[0] ?? '']] : [],
  );
  return [{ ...first, cells: Object.fromEntries(merged) }];
}

export interface Scheduled {
  schedules: ScheduleCells[];
  /** To be offered as the schedule. */
  frequency?: string;
  isFrequencyTaken: boolean;
}

/** The schedules in a file's blocks. One that cannot be read whole is asked about. */
export function readSchedules(
  parts: { block: Block; lines: Line[] }[],
  builder: DraftBuilder,
): Scheduled {
  const isSaid = parts.some(
    ({ block }) => new Fields(block).of('frequency', 'kind', ...SCHEDULE_FIELDS).length > 0,
  );
  const found = isSaid ? parts.flatMap(({ block, lines }) => foundIn(block, lines)) : [];
  const own = found
    .filter(({ texts }) => isScheduleType(texts.kind))
    .map((each) => ({
      ...each,
      cells: { name: clip(each.texts.check ?? '', 100), ...each.cells },
    }));
  const beside = found.filter(({ texts }) => !isScheduleType(texts.kind));
  const frequencies = beside.map(({ texts }) => texts.frequency ?? '');
  const use = found.some(({ cells }) => 'repeats' in cells)
    ? undefined
    : useOfFrequency(frequencies);
  const [frequency = ''] = frequencies;
  if (use === 'schedule') for (const { cells } of beside) cells.repeats = frequency;

  const isEverywhere = beside.every(({ cells }) => 'repeats' in cells);
  const schedules = [...own, ...besideChecks(beside, isEverywhere, builder)].flatMap(
    ({ cells, source }, at) => {
      const read =
        at < MAX_TABLE_SCHEDULES ? readSchedule(cells, ANY_DAY) : ({ unread: 'repeats' } as const);
      if ('plan' in read) return cells;
      builder.ask({ code: 'unread-schedule', text: cells[read.unread] ?? '', ways: [] }, source);
      return [];
    },
  );
  return { schedules, isFrequencyTaken: use !== undefined, ...(use === 'offer' && { frequency }) };
}
