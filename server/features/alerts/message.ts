import type { AlertKind } from '../../../shared/alerts/channel.ts';
import type { Language } from '../../../shared/words/languages.ts';

export interface Alert {
  seq: number;
  type: AlertKind;
  subject: string | null;
  atMs: number;
  /** One line, in the channel's language. */
  text: string;
  url: string;
  /** The event's data, as the log has it. */
  data: unknown;
}

/** All that is sent is made from this alone, so a retry says the same whatever has changed since. */
export interface Message {
  id: string;
  atMs: number;
  language: Language;
  site: { id: string; name: string };
  title: string;
  url: string;
  /** The most pressing first. A test has none. */
  alerts: Alert[];
}
