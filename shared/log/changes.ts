import { canonicalJson } from '../hash.ts';

/** The fields whose changes events report. Only these are ever copied, so none may be a secret. */
export const CHANGE_FIELDS = [
  ...['name', 'title', 'role', 'disabled', 'parked', 'severity', 'assignee'],
  // A finding's repair.
  ...['due', 'workOrder'],
  // Documents.
  ...['documents', 'machineTypes', 'keepFirst'],
  // A site's settings.
  ...['timeZone', 'callNumber', 'idleMinutes'],
  // A schedule, and how it repeats.
  ...['status', 'dueMinutes', 'openMinutes', 'graceMinutes'],
  ...['kind', 'everyHours', 'time', 'times', 'shifts', 'weekdays', 'day'],
  ...['every', 'start', 'on', 'dueMonths', 'openMonths', 'noticeDays', 'crew'],
  // An operator.
  ...['crews', 'endDate'],
  // An entry of the equipment register.
  ...['code', 'type', 'place', 'tags', 'mergedInto'],
  // An alert channel, and where it sends.
  ...['kinds', 'language', 'origin', 'host', 'port', 'security', 'user', 'from', 'recipients'],
  ...['lowestSeverity', 'acknowledgeMinutes', 'escalationStep'],
] as const;
export type ChangeField = (typeof CHANGE_FIELDS)[number];

export interface FieldChange {
  field: ChangeField;
  /** Null where the field is not set. */
  from: unknown;
  to: unknown;
}

export type ChangeFields = Partial<Record<ChangeField, unknown>>;

export function changesBetween(before: ChangeFields, after: ChangeFields): FieldChange[] {
  return CHANGE_FIELDS.map((field) => ({
    field,
    from: before[field] ?? null,
    to: after[field] ?? null,
  })).filter(({ from, to }) => canonicalJson(from) !== canonicalJson(to));
}
