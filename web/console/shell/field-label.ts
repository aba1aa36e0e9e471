import type { Label, Words } from '../../../shared/words/words.ts';

/** The API's fields by the end of their path, where the audit trail and the editor have no name for them. */
const LABELS: Record<string, Label> = {
  'site.name': 'site.name',
  'shifts.name': 'field.shiftName',
  'shifts.from': 'repeat.from',
  'shifts.to': 'repeat.to',
  'target.from': 'channels.sender',
  'target.url': 'channels.url',
  'workOrder.number': 'trail.field.workOrder',
  'workOrder.url': 'trail.field.workOrder',
  add: 'checklist.field.documents',
  botSecret: 'channels.botSecret',
  choice: 'term.answer',
  current: 'account.current',
  email: 'account.email',
  equipmentId: 'register.title',
  fileName: 'documents.file',
  final: 'term.reading',
  from: 'field.periodStart',
  happenedAtMs: 'logbook.when',
  note: 'term.note',
  observedAtMs: 'paper.observedAt',
  observedBy: 'paper.observedBy',
  password: 'term.password',
  photos: 'term.photos',
  pin: 'operators.pin',
  q: 'common.search',
  quantity: 'field.quantity',
  reading: 'term.reading',
  reason: 'term.reason',
  'replaced.start': 'term.reading',
  search: 'common.search',
  sheet: 'import.sheetName',
  signature: 'term.signature',
  sku: 'tasks.wantedSku',
  tag: 'trail.field.tags',
  text: 'term.comment',
  'value.text': 'term.answer',
  to: 'field.periodEnd',
  types: 'trail.field.machineTypes',
  untilMs: 'outages.lastDay',
  weekday: 'trail.field.weekdays',
  who: 'column.who',
};

/** "Shift name (2)" for `plan.repeat.shifts.1.name`. Undefined for a field that nobody types. */
export function fieldLabel(t: Words, path: string): string | undefined {
  const steps = path.split('.');
  const index = steps.findLast((step) => /^\d+$/.test(step));
  const names = steps.filter((step) => !/^\d+$/.test(step));
  const last = names.at(-1) ?? '';
  const id = LABELS[names.slice(-2).join('.')] ?? LABELS[last];
  const label = id ? t(id) : (t.ifAny(`trail.field.${last}`) ?? t.ifAny(`checklist.field.${last}`));
  return label && index ? `${label} (${Number(index) + 1})` : label;
}
