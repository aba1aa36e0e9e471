import * as z from 'zod';
import { canonicalJson } from '../hash.ts';

/** The fields whose changes events report. Only these are ever copied, so none may be a secret. */
export const CHANGE_FIELDS = [
  ...['name', 'title', 'role', 'disabled', 'parked', 'severity', 'assignee'],
  // A site's settings.
  ...['timeZone', 'callNumber', 'idleMinutes'],
  // A schedule, and how it repeats.
  ...['status', 'dueMinutes', 'openMinutes', 'graceMinutes'],
  ...['kind', 'everyHours', 'time', 'times', 'shifts', 'weekdays', 'day'],
  // An alert channel, and where it sends.
  ...['kinds', 'language', 'origin', 'host', 'port', 'security', 'user', 'from', 'recipients'],
] as const;
export type ChangeField = (typeof CHANGE_FIELDS)[number];

const fieldChangeSchema = z.object({
  field: z.enum(CHANGE_FIELDS),
  /** Null where the field was not set. */
  from: z.unknown(),
  to: z.unknown(),
});
export type FieldChange = z.infer<typeof fieldChangeSchema>;

/** Part of the data of an event that changes something. Those that 0.1.0 wrote lack it. */
export const withChanges = { changes: z.array(fieldChangeSchema).optional() };

export type ChangeFields = Partial<Record<ChangeField, unknown>>;

export function changesBetween(before: ChangeFields, after: ChangeFields): FieldChange[] {
  return CHANGE_FIELDS.map((field) => ({
    field,
    from: before[field] ?? null,
    to: after[field] ?? null,
  })).filter(({ from, to }) => canonicalJson(from) !== canonicalJson(to));
}
