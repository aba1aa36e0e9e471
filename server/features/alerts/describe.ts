import type { AlertKind } from '../../../shared/alerts/channel.ts';
import { instructionIn } from '../../../shared/checklists/critical.ts';
import { valueCell } from '../../../shared/checklists/value-text.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import type { Sighting } from '../../../shared/findings/finding.ts';
import { noticeNeed } from '../../../shared/inbox/rule.ts';
import { noticePath } from '../../../shared/notices/notice.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { troubleDetails } from '../../../shared/storage/troubles.ts';
import { authorName, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Words } from '../../../shared/words/words.ts';
import { describeJob } from './describe-job.ts';

export interface Description {
  /** By default, its kind's. */
  label?: string;
  /** What the alert is about. */
  name: string;
  /** What a message's title says after the name, if this is its worst alert. */
  gist?: Description['details'];
  /** The most telling first, as a long line is cut short. Empty ones are left out. */
  details: (string | false | undefined)[];
  /** A page of the console, below the site's. */
  path: string;
  /** Set for a critical answer: whom to call and what to do, which are never cut short. */
  critical?: Description['details'];
  /** What people have written. It has room of its own, so that long details cannot push it out. */
  notes?: Description['details'];
}

export interface Wording {
  t: Words;
  time(atMs: number): string;
  /** The site's. */
  callNumber: string | undefined;
}

function sightingDetails(
  { value, abnormal, unit, normal, critical, use, perDay }: Sighting,
  t: Words,
): Description['details'] {
  const amount = (number: number): string => (unit ? `${number} ${unit}` : String(number));
  const cell = valueCell(value, t);
  const side = abnormal.endsWith('low') ? 'min' : 'max';
  if (abnormal === 'rate_low' || abnormal === 'rate_high') {
    const aDay = (number = 0): string => t('meter.aDay', { amount: amount(number) });
    const limit = t('alert.limit', { amount: aDay(perDay?.[side]) });
    return [aDay(use?.perDay), t(`alert.abnormal.${abnormal}`), limit];
  }
  const limit =
    abnormal === 'low' || abnormal === 'high'
      ? (critical?.limits?.[side] ?? normal?.[side])
      : undefined;
  return [
    // "Fail" would only repeat the word after it.
    abnormal !== 'failed' && (typeof cell === 'number' ? amount(cell) : cell),
    t(`alert.abnormal.${abnormal}`),
    limit !== undefined && t('alert.limit', { amount: amount(limit) }),
  ];
}

function finding(
  news: EventData<'finding.opened'>,
  { t, time, callNumber }: Wording,
  id: string,
): Description {
  const { title, place, severity, cause, entry } = news;
  const advice = entry.kind === 'sighting' ? entry.critical : undefined;
  const number = advice?.callNumber ?? callNumber;
  const reading = entry.kind === 'sighting' ? sightingDetails(entry, t) : [];
  const high =
    severity === 'high' ? t(`alert.high.${cause === 'opened' ? 'new' : 'worse'}`) : undefined;
  return {
    label: advice ? t('alert.critical') : high,
    name: title,
    gist: [place, ...reading],
    details: [
      cause === 'reopened' && t('alert.reopened'),
      ...reading,
      t(`alert.severity.${severity}`),
      place,
      authorName(entry.stamp),
      time(trustedTimeMs(entry.stamp)),
      entry.note,
    ],
    path: `/findings/${id}`,
    critical: advice && [
      number && t('critical.call', { number }),
      instructionIn(advice, t.language),
    ],
  };
}

function remark(
  { title, place, severity, critical, entry }: EventData<'finding.remarked'>,
  { t, time }: Wording,
  id: string,
): Description {
  const isClose = entry.kind === 'close' && !entry.overtaken;
  const said = entry.note?.trim() || (!!entry.photos?.length && t('alert.photoAdded'));
  const level = critical ? 'critical' : severity === 'high' ? 'high' : 'lesser';
  return {
    label: t(`alert.remark.${level}`),
    name: title,
    gist: [place, isClose && t('alert.since.closed'), said],
    details: [
      isClose && t('alert.since.closed'),
      ...(entry.kind === 'sighting' ? sightingDetails(entry, t) : []),
      t(`alert.severity.${severity}`),
      place,
      authorName(entry.stamp),
      time(trustedTimeMs(entry.stamp)),
    ],
    notes: [said],
    path: `/findings/${id}`,
  };
}

function escalation(
  news: EventData<'finding.escalated'>,
  wording: Wording,
  id: string,
): Description {
  const { t, time } = wording;
  const { details, ...told } = finding(news, wording, id);
  const label = t(`alert.unseen.${told.critical ? 'critical' : 'high'}`, { minutes: news.minutes });
  return {
    ...told,
    label,
    gist: [...(told.gist ?? []), news.notes?.[0]?.note],
    details: [news.since && t(`alert.since.${news.since}`), ...details],
    notes: news.notes?.map(({ by, atMs, note }) =>
      t('common.labelled', { label: `${by}, ${time(atMs)}`, text: note }),
    ),
  };
}

function notice(raised: EventData<'notice.raised'>, { t, time }: Wording): Description {
  const { title, place, text, byName, atMs } = raised;
  return {
    label: t(`inbox.reason.${noticeNeed(raised)?.reason ?? 'note'}`),
    name: title,
    gist: [place, text],
    details: [place, text, byName, time(atMs)],
    path: noticePath(raised),
  };
}

function windowPath({ opensAtMs, timeZone }: EventData<'round.missed'>, id: string): string {
  return `/calendar?date=${dateAt(opensAtMs, timeZone)}&window=${id}`;
}

function missedRound(
  missed: EventData<'round.missed'>,
  { t, time }: Wording,
  id: string,
): Description {
  const tablets = missed.waitingFor?.map(({ name }) => name) ?? [];
  return {
    name: missed.title,
    details: [
      missed.scheduleName,
      missed.crew,
      t('alert.due', { time: time(missed.dueAtMs) }),
      tablets.length > 0 && t('alert.mayBeOn', { tablets: t.list(tablets) }),
    ],
    path: windowPath(missed, id),
  };
}

function reminder(
  window: EventData<'round.reminder'>,
  { t, time }: Wording,
  id: string,
): Description {
  return {
    name: window.title,
    details: [
      t(`alert.reminder.${window.reminder}`, { time: time(window.opensAtMs) }),
      t('alert.due', { time: time(window.dueAtMs) }),
      window.scheduleName,
      window.crew,
    ],
    path: windowPath(window, id),
  };
}

function silentTablet(
  { name, sinceMs, unsent }: EventData<'tablet.silent'>,
  { t, time }: Wording,
): Description {
  return {
    name,
    details: [
      t('alert.silentSince', { time: time(sinceMs) }),
      unsent > 0 && t('alert.unsent', { count: unsent }),
    ],
    path: '/tablets',
  };
}

function authorisedTask(
  task: EventData<'task.authorised'>,
  { t }: Wording,
  id: string,
): Description {
  return {
    name: `${task.title} × ${task.quantity}`,
    details: [
      task.version > 1 && t('alert.replaces'),
      task.sku,
      task.price,
      t('alert.forFinding', { title: task.findingTitle }),
    ],
    path: `/tasks/${id}`,
  };
}

function strandedOrder(
  { sku, findingTitle, reason, sinceMs }: EventData<'task.stranded'>,
  { t, time }: Wording,
  id: string,
): Description {
  return {
    label: t.ifAny(`inbox.reason.${reason}`),
    name: sku,
    details: [t('alert.forFinding', { title: findingTitle }), time(sinceMs)],
    path: `/tasks/${id}`,
  };
}

function serverTrouble(report: EventData<'server.troubled'>, { t, time }: Wording): Description {
  return {
    name: t(`storage.trouble.${report.trouble}`),
    details: troubleDetails(report, t, time),
    path: '/server',
  };
}

/** Each takes the data and the subject of its kind of event. */
export const DESCRIBE: Record<
  AlertKind,
  (data: never, wording: Wording, subject: string) => Description
> = {
  'server.troubled': serverTrouble,
  'task.stranded': strandedOrder,
  'task.authorised': authorisedTask,
  'round.missed': missedRound,
  'round.reminder': reminder,
  'tablet.silent': silentTablet,
  'notice.raised': notice,
  'finding.escalated': escalation,
  'finding.worsened': finding,
  'finding.opened': finding,
  'finding.remarked': remark,
  'finding.overdue': describeJob,
  'finding.sent': describeJob,
  'finding.assigned': describeJob,
  'finding.closed': describeJob,
};
