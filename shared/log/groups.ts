/** What the audit trail can be narrowed to. Each type of event is in one. */
export const EVENT_GROUPS = [
  'answers',
  'rounds',
  'findings',
  'inbox',
  'tasks',
  'handovers',
  'checklists',
  'equipment',
  'schedules',
  'people',
  'tablets',
  'site',
  'rejected',
] as const;
export type EventGroup = (typeof EVENT_GROUPS)[number];
