import { accessPages } from './access/pages.ts';
import { alertPages } from './alerts/pages.ts';
import { conflictPages } from './answers/pages.ts';
import { apiTokenPages } from './api-tokens/pages.ts';
import { checklistPages } from './checklists/pages.ts';
import { devicePages } from './devices/pages.ts';
import { findingPages } from './findings/pages.ts';
import { handoverPages } from './handover/pages.ts';
import { operatorPages } from './operators/pages.ts';
import { overviewPages } from './overview/pages.ts';
import type { ConsolePage } from './page.ts';
import { recordPages } from './records/pages.ts';
import { rejectedPages } from './rejected/pages.ts';
import { roundPages } from './rounds/pages.ts';
import { schedulePages } from './schedules/pages.ts';
import { sitePages } from './sites/pages.ts';
import { taskPages } from './tasks/pages.ts';
import { trendPages } from './trends/pages.ts';

/** In the order of the menu. */
export const PAGES: ConsolePage[] = [
  ...overviewPages,
  ...roundPages,
  ...schedulePages,
  ...findingPages,
  ...taskPages,
  ...handoverPages,
  ...conflictPages,
  ...trendPages,
  ...recordPages,
  ...rejectedPages,
  ...checklistPages,
  ...operatorPages,
  ...devicePages,
  ...alertPages,
  ...accessPages,
  ...apiTokenPages,
  ...sitePages,
];
