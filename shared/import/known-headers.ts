import { EXPORTED } from './columns.ts';
import { SCHEDULE_COLUMNS } from './schedules/cells.ts';

/** A header for each column that a table can have, to show to someone whose own was not understood. */
export const KNOWN_HEADERS: string[] = [
  ...Object.values(EXPORTED),
  'Standard',
  ...Object.values(SCHEDULE_COLUMNS),
].map((words) => words.replace(/\|.*/, ''));
