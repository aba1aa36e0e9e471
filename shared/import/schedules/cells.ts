import * as z from 'zod';
import { text } from '../../text.ts';

export const MAX_TABLE_SCHEDULES = 200;
export const MAX_SCHEDULE_CELL_LENGTH = 1000;

/** Its columns in a table, in order. An export writes the first word of each as the header. */
export const SCHEDULE_COLUMNS = {
  repeats:
    'Schedule|repeats|repeat|recurrence|programación|se repite|periodicidad|计划|重复|计划周期',
  starting:
    'Starting|start|starts|start date|first date|first window|inicio|fecha de inicio|起始日期|开始日期',
  window: 'Window|closes after|open for|time allowed|franja|se cierra tras|时段|时段长度',
  dueAfter: 'Due after|due within|plazo|完成时限',
  grace: 'Grace period|grace|margen de espera|宽限期',
  notice: 'Notice|notice ahead|advance notice|notice days|aviso|aviso previo|提前提醒|提前通知',
  crew: 'Crew|team|cuadrilla|班组',
};
export type ScheduleColumn = keyof typeof SCHEDULE_COLUMNS;
export const SCHEDULE_FIELDS = Object.keys(SCHEDULE_COLUMNS) as ScheduleColumn[];

const cell = text(MAX_SCHEDULE_CELL_LENGTH);

/** A schedule in a table's words. An empty cell means the default; one that is left out, no change. */
export const scheduleCellsSchema = z
  .object({
    name: text(100),
    starting: cell,
    window: cell,
    dueAfter: cell,
    grace: cell,
    notice: cell,
    crew: cell,
  })
  .partial()
  .extend({ repeats: cell });
export type ScheduleCells = z.infer<typeof scheduleCellsSchema>;

export const tableSchedulesSchema = z.array(scheduleCellsSchema).max(MAX_TABLE_SCHEDULES);
