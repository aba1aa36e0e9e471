import type { AlertKind } from '../../../shared/alerts/channel.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import { SEVERITIES, type Sighting } from '../../../shared/findings/finding.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { authorName, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Words } from './words.ts';

export interface Description {
  /** What the alert is about. */
  name: string;
  /** The most telling first, as a long line is cut short. Empty ones are left out. */
  details: (string | false | undefined)[];
  /** A page of the console, below the site's. */
  path: string;
  /** Among alerts of one kind, a higher one is listed first. */
  urgency?: number;
}

export interface Wording {
  words: Words;
  time(atMs: number): string;
}

function sightingDetails(
  { value, abnormal, unit, normal }: Sighting,
  words: Words,
): Description['details'] {
  const amount = (number: number): string => (unit ? `${number} ${unit}` : String(number));
  const limit =
    abnormal === 'low' || abnormal === 'high'
      ? normal?.[abnormal === 'low' ? 'min' : 'max']
      : undefined;
  return [
    value !== null && 'reading' in value && amount(value.reading),
    value !== null && 'choice' in value && value.choice,
    words.abnormalities[abnormal],
    limit !== undefined && words.limit(amount(limit)),
  ];
}

function finding(
  news: EventData<'finding.opened'>,
  { words, time }: Wording,
  id: string,
): Description {
  const { title, place, severity, cause, entry } = news;
  return {
    name: title,
    details: [
      cause === 'reopened' && words.reopened,
      ...(entry.kind === 'sighting' ? sightingDetails(entry, words) : []),
      words.severities[severity],
      place,
      authorName(entry.stamp),
      time(trustedTimeMs(entry.stamp)),
      entry.note,
    ],
    path: `/findings/${id}`,
    urgency: SEVERITIES.indexOf(severity),
  };
}

function missedRound(
  missed: EventData<'round.missed'>,
  { words, time }: Wording,
  id: string,
): Description {
  const tablets = missed.waitingFor?.map(({ name }) => name) ?? [];
  return {
    name: missed.title,
    details: [
      missed.scheduleName,
      words.due(time(missed.dueAtMs)),
      tablets.length > 0 && words.mayBeOn(tablets),
    ],
    path: `/calendar?date=${dateAt(missed.opensAtMs, missed.timeZone)}&window=${id}`,
  };
}

function silentTablet(
  { name, sinceMs, unsent }: EventData<'tablet.silent'>,
  { words, time }: Wording,
): Description {
  return {
    name,
    details: [words.silentSince(time(sinceMs)), unsent > 0 && words.unsent(unsent)],
    path: '/tablets',
  };
}

function authorisedTask(
  task: EventData<'task.authorised'>,
  { words }: Wording,
  id: string,
): Description {
  return {
    name: `${task.title} × ${task.quantity}`,
    details: [
      task.version > 1 && words.replaces,
      task.sku,
      task.price,
      words.forFinding(task.findingTitle),
    ],
    path: `/tasks/${id}`,
  };
}

/** Each takes the data and the subject of its kind of event. */
export const DESCRIBE: Record<
  AlertKind,
  (data: never, wording: Wording, subject: string) => Description
> = {
  'task.authorised': authorisedTask,
  'round.missed': missedRound,
  'tablet.silent': silentTablet,
  'finding.worsened': finding,
  'finding.opened': finding,
};
