// How bad an alert is. The inbox's rule says; this only gives it an event in the shape that it takes.
import type { AlertKind } from '../../../shared/alerts/channel.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import type { Badness } from '../../../shared/inbox/need.ts';
import {
  findingBadness,
  noticeNeed,
  STANDING_NEEDS,
  silenceNeed,
  windowNeed,
} from '../../../shared/inbox/rule.ts';
import type { Decoded } from '../../core/log/read-events.ts';

function newsBadness({
  title,
  severity,
  entry,
}: Omit<EventData<'finding.opened'>, 'cause'>): Badness {
  const sightings = entry.kind === 'sighting' ? [entry] : [];
  const blank = { id: '', timesSeen: 0, actions: [], levels: [] };
  return findingBadness({ ...blank, title, severity, sightings, opened: entry.stamp });
}

function needOf({ type, data, atMs }: Decoded<AlertKind>): Badness | undefined {
  switch (type) {
    case 'finding.opened':
    case 'finding.worsened':
    case 'finding.escalated':
      return newsBadness(data);
    case 'finding.remarked':
      return { ...newsBadness(data), urgency: data.critical ? 'critical' : data.severity };
    case 'notice.raised':
      return noticeNeed(data);
    case 'round.missed':
      return windowNeed({ ...data, state: 'missed' });
    case 'round.reminder':
      return windowNeed({ ...data, state: 'due', overdue: data.reminder === 'overdue' });
    case 'tablet.silent':
      return silenceNeed(data.unsent, data.sinceMs);
    case 'server.troubled':
      return { ...STANDING_NEEDS.server, sinceMs: atMs };
    case 'task.stranded':
      return data;
    case 'finding.overdue':
      return { urgency: data.finding.critical ? 'critical' : data.finding.severity, sinceMs: atMs };
    // These are news of what someone has done, and need nobody.
    case 'task.authorised':
    case 'finding.sent':
    case 'finding.assigned':
    case 'finding.closed':
      return undefined;
  }
}

/** It depends on the event alone, so an alert stays in one lane whatever happens later. */
export function badnessOf(event: Decoded<AlertKind>): Badness {
  return needOf(event) ?? { urgency: 'low', sinceMs: event.atMs };
}
