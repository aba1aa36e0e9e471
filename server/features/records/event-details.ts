import { valueText } from '../../../shared/checklists/value-text.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import { repeatText } from '../../../shared/schedules/repeat-text.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { Decoded } from '../../core/log/read-events.ts';

interface Wording {
  t: Words;
  time(atMs: number): string;
  /** By id. */
  names: Map<string, string>;
}

type Details = (string | false | undefined)[];

function ofEvent({ type, data }: Decoded, { t, time }: Wording): Details {
  if (type === 'schedule.created') return [data.name, repeatText(t, data.repeat)];
  if (type === 'schedule.changed') return [data.name];
  if (type === 'round.missed' || type === 'round.reminder')
    return [data.shift, t('window.dueBy', { time: time(data.dueAtMs) })];
  if (type === 'alert_channel.added' && 'origin' in data.target) return [data.target.origin];
  if (type === 'alert_channel.added' && 'recipients' in data.target)
    return [t.list(data.target.recipients)];
  if (type === 'finding.delivered') return [data.channel];
  if (type === 'finding.overdue')
    return [t('common.labelled', { label: t('trail.field.due'), text: data.finding.due })];
  if (type === 'tablet.silent') return [t('trail.since', { time: time(data.sinceMs) })];
  if (type === 'site.restored') return [t('trail.backTo', { time: time(data.backupAtMs) })];
  if ('untilMs' in data) return [t('trail.until', { time: time(data.untilMs) })];
  if (type === 'task.opened') return [t('tasks.wanted', data), data.findingTitle];
  if (type === 'task.authorised') return [t('tasks.wanted', data), data.findingTitle, data.price];
  if (type === 'task.stranded') return [t.ifAny(`inbox.reason.${data.reason}`), data.findingTitle];
  if (type === 'finding.alerted' || type === 'finding.escalated')
    return [t.list(data.channels.map(({ name }) => name))];
  if ('entry' in data && data.entry.kind === 'sighting') {
    const { value, unit, abnormal } = data.entry;
    const text = [valueText(value, undefined, t), unit].filter(Boolean).join(' ');
    return [text, abnormal !== 'failed' && t(`abnormal.${abnormal}`)];
  }
  return [];
}

function ofRequest(body: SyncRequest['body'], { t, names }: Wording): Details {
  if ('operatorId' in body) return [names.get(body.operatorId)];
  if ('finishes' in body) return [body.finishes && t('round.state.finished')];
  if ('handover' in body) return [body.handover.from.name];
  if ('sku' in body) return [t('tasks.wanted', body)];
  if ('due' in body) return [body.due ?? t('trail.value.none')];
  if ('workOrder' in body) return Object.values(body.workOrder ?? [t('trail.value.none')]);
  return [];
}

/** What an event is about, where that is no change of a field and nobody's own words. */
export function detailsOf(
  event: Decoded,
  body: SyncRequest['body'] | undefined,
  wording: Wording,
): Details {
  return body ? ofRequest(body, wording) : ofEvent(event, wording);
}
