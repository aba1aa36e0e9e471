import * as z from 'zod';

// Apart from text.ts, so that the tablet's first script need not hold zod's dates.
export const calendarDate = z.iso
  .date('is not a date as YYYY-MM-DD')
  .regex(/^2[01]/, 'is not in the years 2000 to 2199');
