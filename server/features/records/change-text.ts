import type { WorkOrder } from '../../../shared/findings/finding.ts';
import type { ChangeField, FieldChange } from '../../../shared/log/changes.ts';
import { dayText } from '../../../shared/schedules/repeat-text.ts';
import type { DayOfMonth, Shift } from '../../../shared/schedules/schedule.ts';
import { weekdayName } from '../../../shared/time.ts';
import { LANGUAGE_NAMES, type Language } from '../../../shared/words/languages.ts';
import type { Words } from '../../../shared/words/words.ts';

/** The fields whose values are codes. Any other is shown as it was entered. */
const CODES: { [Field in ChangeField]?: (code: string, t: Words) => string | undefined } = {
  role: (role, t) => t.ifAny(`role.${role}`),
  severity: (severity, t) => t.ifAny(`severity.level.${severity}`),
  lowestSeverity: (severity, t) => t.ifAny(`severity.level.${severity}`),
  status: (status, t) => t.ifAny(`trail.status.${status}`),
  kind: (kind, t) => t.ifAny(`repeat.kind.${kind}`),
  kinds: (kind, t) => t.ifAny(`alert.kind.${kind}`),
  security: (security, t) => t.ifAny(`channels.security.${security}`),
  language: (language) => LANGUAGE_NAMES[language as Language],
  weekdays: (weekday, t) => weekdayName(Number(weekday), t.language),
};

function fieldText(field: ChangeField, value: unknown, t: Words): string {
  if (value === null || value === '') return t('trail.value.none');
  if (typeof value === 'boolean') return t(value ? 'trail.value.yes' : 'trail.value.no');
  if (Array.isArray(value)) return t.list(value.map((each) => fieldText(field, each, t)));
  if (field === 'on') return dayText(t, value as DayOfMonth);
  if (field === 'workOrder') return Object.values(value as WorkOrder).join(' ');
  if (field === 'shifts') {
    const { name, from, to } = value as Shift;
    return `${name} ${from}–${to}`;
  }
  return CODES[field]?.(String(value), t) ?? String(value);
}

/** "Role: Viewer → Supervisor" */
export function changeText({ field, from, to }: FieldChange, t: Words): string {
  return t('trail.change.fromTo', {
    field: t(`trail.field.${field}`),
    from: fieldText(field, from, t),
    to: fieldText(field, to, t),
  });
}
