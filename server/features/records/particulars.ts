import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Label, Words } from '../../../shared/words/words.ts';
import type { Decoded } from '../../core/log/read-events.ts';
import { changeText } from './change-text.ts';

/** The fields of an event's data, or of its request, that are shown as people wrote them. */
const TEXTS = ['scheduleName', 'crew', 'assignee', 'tag', 'text', 'note', 'reason'];

/** What a field's value means, where the event's name alone would not say. */
const MEANINGS: [field: string, value: unknown, word: Label][] = [
  ['disabled', true, 'flag.disabled_operator'],
  ['disabled', false, 'trail.change.enabledOperator'],
  ['pinReset', true, 'trail.change.pinReset'],
  ['secretChanged', true, 'trail.change.secret'],
  ['unproved', true, 'flag.unproved'],
  ['parked', true, 'trail.change.parked'],
];

/** What the audit trail says of an event, beside its name. */
export function particulars(
  { type, data }: Decoded,
  body: SyncRequest['body'] | undefined,
  t: Words,
): (string | undefined)[] {
  if (type === 'request.rejected') return [data.detail];
  if (type === 'finding.alerted' || type === 'finding.escalated')
    return [t.list(data.channels.map(({ name }) => name))];
  if (type === 'server.troubled') return [t(`storage.trouble.${data.trouble}`)];
  if ('revision' in data && 'file' in data)
    return [t('documents.revision', { revision: data.revision }), data.file.name];
  if (type === 'work.lost') {
    const count = t('recovery.requests', { count: data.requestIds.length });
    return [t(`recovery.work.${data.type}`), data.byName, data.tabletName, count];
  }
  const changes = ('changes' in data && data.changes) || [];
  const facts: Record<string, unknown> = { ...data, ...body };
  // A change says more than the new value alone.
  for (const { field } of changes) delete facts[field];
  const revises = body && 'revises' in body ? body.revises : undefined;
  return [
    revises && t(revises.struck ? 'logbook.struck' : 'logbook.corrected'),
    type === 'checklist.published' || type === 'checklist.returned'
      ? t('term.versionNumber', { version: data.version })
      : undefined,
    body && 'equipment' in body ? body.equipment.name : undefined,
    body && 'place' in body && type === 'request.logbook.write' ? body.place : undefined,
    t.ifAny(`severity.named.${facts.severity}`),
    t.ifAny(`role.${facts.role}`),
    t.ifAny(`trail.scope.${facts.scope}`),
    ...changes.map((change) => changeText(change, t)),
    ...TEXTS.map((field) => facts[field]).filter((text) => typeof text === 'string'),
    ...MEANINGS.filter(([field, value]) => facts[field] === value).map(([, , word]) => t(word)),
    type === 'site.created' || (type === 'site.updated' && !data.changes)
      ? data.timeZone
      : undefined,
  ];
}
