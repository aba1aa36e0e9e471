import type { AlertKind, Failure } from '../../../shared/alerts/channel.ts';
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

/** Each has its own cursor, so that an urgent alert never waits behind routine ones. */
export const LANES = ['urgent', 'routine'] as const;
export type Lane = (typeof LANES)[number];

/** A message that is kept until it is delivered or set aside. */
export interface Waiting {
  message: Message;
  lane: Lane;
  attempts: number;
  retryAtMs: number;
  failure?: Failure;
  /** The lane's later alerts no longer wait for it. */
  stepsAside?: boolean;
  /** Since its last attempt, the receiver has accepted another message. */
  passedOver?: boolean;
  /** Only these still need it. */
  recipients?: string[];
  /** How much of it is sent, after it was refused whole. */
  shortenedTo?: 'title' | 'counts';
}
