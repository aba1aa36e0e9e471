import { ALERT_KINDS, type AlertKind } from '../../../shared/alerts/channel.ts';
import { DATE_FORMAT, TIME_FORMAT } from '../../../shared/time.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { AppDeps } from '../../core/api/route.ts';
import { decode } from '../../core/log/read-events.ts';
import type { LogEvent } from '../../core/log/tables.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import { wordsIn } from '../../core/words.ts';
import { DESCRIBE, type Description, type Wording } from './describe.ts';
import type { Alert, Message } from './message.ts';

const MAX_TITLE_CHARACTERS = 200;
const MAX_LINE_CHARACTERS = 300;

/** Users' text cannot start a line or a header of its own, nor turn round the text after it. */
function oneLine(text: string, maxCharacters: number): string {
  const characters = [...text.replace(/[\s\p{Control}\p{Bidi_Control}]+/gu, ' ').trim()];
  const cut = characters.length > maxCharacters;
  return (cut ? [...characters.slice(0, maxCharacters - 1), '…'] : characters).join('');
}

interface Described {
  alert: Alert;
  headline: string;
  urgency: number;
  isCritical: boolean;
}

function describe(event: LogEvent, wording: Wording, siteUrl: string): Described {
  const { seq, type, subject, atMs, data } = decode<AlertKind>(event);
  const {
    name,
    details,
    path,
    urgency = 0,
    critical,
  } = DESCRIBE[type](data as never, wording, subject ?? '');
  const headline = wording.t('common.labelled', {
    label: wording.t(critical ? 'alert.critical' : `alert.kind.${type}`),
    text: oneLine(name, MAX_LINE_CHARACTERS / 2),
  });
  const joined = (parts: Description['details']): string => parts.filter(Boolean).join(' · ');
  const text = joined([
    oneLine(joined([headline, ...details]), MAX_LINE_CHARACTERS),
    critical && oneLine(joined(critical), Infinity),
  ]);
  return {
    alert: { seq, type, subject, atMs, text, url: siteUrl + path, data },
    headline,
    urgency,
    isCritical: critical !== undefined,
  };
}

function mostPressingFirst(a: Described, b: Described): number {
  return (
    Number(b.isCritical) - Number(a.isCritical) ||
    ALERT_KINDS.indexOf(a.alert.type) - ALERT_KINDS.indexOf(b.alert.type) ||
    b.urgency - a.urgency
  );
}

/** A digest counts every kind, since a chat message may have no room to list them all. */
function summary(all: Described[], t: Words): string {
  if (all.length <= 1) return all[0]?.headline ?? t('alert.test');
  const tally = ALERT_KINDS.flatMap((kind) => {
    const count = all.filter(({ alert }) => alert.type === kind).length;
    return count > 0 ? `${t(`alert.kind.${kind}`)} × ${count}` : [];
  });
  const digest = t('alert.digest', { count: all.length, tally: t.list(tally) });
  return all[0]?.isCritical ? `${all[0].headline} · ${digest}` : digest;
}

/** Of no events, a test message. */
export function compose(
  deps: AppDeps,
  site: SiteRow,
  language: Language,
  events: LogEvent[],
): Message {
  const { name, timeZone, callNumber } = site.settings;
  const t = wordsIn(language);
  const clock = new Intl.DateTimeFormat(language, { timeZone, ...DATE_FORMAT, ...TIME_FORMAT });
  const wording = { t, time: clock.format, callNumber };
  const siteUrl = `${deps.settings.origin}/console/sites/${site.id}`;
  const all = events.map((event) => describe(event, wording, siteUrl)).sort(mostPressingFirst);
  const alerts = all.map(({ alert }) => alert);
  return {
    id: deps.newId(),
    atMs: deps.now(),
    language,
    site: { id: site.id, name },
    // The product's name is always there, for a DingTalk or Feishu bot that wants a keyword.
    title: oneLine(`[ShiftCheck] ${name} · ${summary(all, t)}`, MAX_TITLE_CHARACTERS),
    url: (alerts.length === 1 && alerts[0]?.url) || siteUrl,
    alerts,
  };
}
