import { ALERT_KINDS, type AlertKind } from '../../../shared/alerts/channel.ts';
import { type Badness, worstFirst } from '../../../shared/inbox/need.ts';
import { DATE_FORMAT, TIME_FORMAT } from '../../../shared/time.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { AppDeps } from '../../core/api/route.ts';
import type { Decoded } from '../../core/log/read-events.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import { wordsIn } from '../../core/words.ts';
import { badnessOf } from './badness.ts';
import { DESCRIBE, type Description, type Wording } from './describe.ts';
import type { Alert, Message, Waiting } from './message.ts';

const MAX_TITLE_CHARACTERS = 250;
/** For each part of a title, so that a long name cannot push the value out. */
const MAX_GIST_CHARACTERS = 45;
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
  badness: Badness;
}

function describe(event: Decoded<AlertKind>, wording: Wording, siteUrl: string): Described {
  const { seq, type, subject, atMs, data } = event;
  const described = DESCRIBE[type](data as never, wording, subject ?? '');
  const { label = wording.t(`alert.kind.${type}`), name, gist = [], details, critical } = described;
  const labelled = (maxCharacters: number): string =>
    wording.t('common.labelled', { label, text: oneLine(name, maxCharacters) });
  const joined = (parts: Description['details']): string => parts.filter(Boolean).join(' · ');
  const text = joined([
    oneLine(joined([labelled(MAX_LINE_CHARACTERS / 2), ...details]), MAX_LINE_CHARACTERS),
    critical && oneLine(joined(critical), Infinity),
    ...(described.notes ?? []).map((note) => note && oneLine(note, MAX_LINE_CHARACTERS)),
  ]);
  const gists = gist.map((part) => part && oneLine(part, MAX_GIST_CHARACTERS));
  return {
    alert: { seq, type, subject, atMs, text, url: siteUrl + described.path, data },
    headline: joined([labelled(MAX_GIST_CHARACTERS), ...gists]),
    badness: badnessOf(event),
  };
}

/** It counts every kind, since a chat message may have no room to list them all. */
function counts(alerts: Alert[], t: Words): string {
  const tally = ALERT_KINDS.flatMap((kind) => {
    const count = alerts.filter(({ type }) => type === kind).length;
    return count > 0 ? `${t(`alert.kind.${kind}`)} × ${count}` : [];
  });
  return t('alert.digest', { count: alerts.length, tally: t.list(tally) });
}

/** The product's name is always there, for a DingTalk or Feishu bot that wants a keyword. */
function titleOf(siteName: string, ...parts: (string | false)[]): string {
  const all = [`[ShiftCheck] ${oneLine(siteName, MAX_GIST_CHARACTERS)}`, ...parts];
  return oneLine(all.filter(Boolean).join(' · '), MAX_TITLE_CHARACTERS);
}

/** A refusal may be for size or for a word, so the last try has nothing that an operator wrote. */
export function textToSend({ message, lane, shortenedTo }: Waiting): Message {
  if (!shortenedTo) return message;
  const t = wordsIn(message.language);
  const urgent = lane === 'urgent' && t('alert.urgent');
  const title =
    shortenedTo === 'title'
      ? message.title
      : titleOf(message.site.name, urgent, counts(message.alerts, t));
  const id = `${message.id}-${shortenedTo}`;
  return { ...message, id, title: `${title} · ${t('alert.shortened')}`, alerts: [] };
}

/** Of no events, a test message. */
export function compose(
  deps: AppDeps,
  site: SiteRow,
  language: Language,
  events: Decoded<AlertKind>[],
): Message {
  const { name, timeZone, callNumber } = site.settings;
  const t = wordsIn(language);
  const clock = new Intl.DateTimeFormat(language, { timeZone, ...DATE_FORMAT, ...TIME_FORMAT });
  const wording = { t, time: clock.format, callNumber };
  const siteUrl = `${deps.settings.origin}/console/sites/${site.id}`;
  const all = events
    .map((event) => describe(event, wording, siteUrl))
    .sort((a, b) => worstFirst(a.badness, b.badness));
  const alerts = all.map(({ alert }) => alert);
  return {
    id: deps.newId(),
    atMs: deps.now(),
    language,
    site: { id: site.id, name },
    title: titleOf(name, all[0]?.headline ?? t('alert.test'), all.length > 1 && counts(alerts, t)),
    url: (alerts.length === 1 && alerts[0]?.url) || siteUrl,
    alerts,
  };
}
