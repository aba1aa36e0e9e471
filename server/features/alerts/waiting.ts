// What becomes of a channel's messages after an attempt to send. Nothing here touches the database.
import type { Failure, SetAside } from '../../../shared/alerts/channel.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import type { Waiting } from './message.ts';
import type { ChannelRow } from './tables.ts';

const FIRST_RETRY_MS = 15 * SECOND_MS;
const LONGEST_RETRY_MS = { urgent: MINUTE_MS, routine: 15 * MINUTE_MS };
/** How long one address is tried for, once the others have the message. */
export const DEFER_MS = DAY_MS;
/** Bounds the row, and how many old messages arrive together when a channel is mended. */
export const MAX_ASIDE = 15;
const ATTEMPTS_BEFORE_STEPPING_ASIDE = 3;

type State = Pick<ChannelRow, 'waiting' | 'setAside' | 'failure' | 'lastSentAtMs'>;
/** With neither, the message is done with. */
type Fate = { stays?: Waiting; setAsideFor?: Failure };

export function wasAccepted(failure: Failure | null): boolean {
  return !failure || failure.kind === 'some_recipients';
}

/** The receiver answered, and the fault may be the channel's or only this message's. */
function isDoubtful({ kind, code }: Failure): boolean {
  return kind === 'service' || (kind === 'status' && (code === 400 || code === 500));
}

function retried(sent: Waiting, failure: Failure, nowMs: number): Waiting {
  // A wrong password that was tried every minute could lock the account.
  const lane = sent.stepsAside || failure.kind === 'sign_in' ? 'routine' : sent.lane;
  const waitMs = Math.min(FIRST_RETRY_MS * 2 ** sent.attempts, LONGEST_RETRY_MS[lane]);
  const attempts = sent.attempts + 1;
  return { ...sent, failure, attempts, retryAtMs: nowMs + waitMs, passedOver: undefined };
}

function fateOf(channel: ChannelRow, sent: Waiting, failure: Failure | null, nowMs: number): Fate {
  if (!failure) return {};
  const retry = retried(sent, failure, nowMs);
  const isGivenUp =
    sent.recipients && (nowMs - sent.message.atMs >= DEFER_MS || failure.kind === 'mail_refused');
  if (isGivenUp) return { setAsideFor: failure };
  if (failure.kind === 'some_recipients')
    return {
      stays: failure.deferred && { ...retry, recipients: failure.deferred, stepsAside: true },
    };

  if (failure.kind === 'message_refused' || (isDoubtful(failure) && sent.passedOver)) {
    // A program wants the events' data, so a title would be of no use to it.
    if (channel.target.type === 'plain' || sent.shortenedTo === 'counts')
      return { setAsideFor: failure };
    const shortenedTo = sent.shortenedTo ? 'counts' : 'title';
    return { stays: { ...sent, failure, shortenedTo, retryAtMs: nowMs } };
  }

  const hasRoom = channel.waiting.filter((each) => each.stepsAside).length < MAX_ASIDE;
  const mayBlock = isDoubtful(failure) && retry.attempts >= ATTEMPTS_BEFORE_STEPPING_ASIDE;
  return { stays: mayBlock && hasRoom ? { ...retry, stepsAside: true } : retry };
}

/** A mailbox that asked for time is given it. The rest are tried at once. */
export function afterSuccess(waiting: Waiting[], nowMs: number): Waiting[] {
  return waiting.map((each) =>
    each.recipients ? each : { ...each, retryAtMs: nowMs, passedOver: each.stepsAside },
  );
}

function asSetAside({ message }: Waiting, failure: Failure, nowMs: number): SetAside {
  return { id: message.id, title: message.title, atMs: nowMs, failure };
}

export function afterAttempt(
  channel: ChannelRow,
  sent: Waiting,
  failure: Failure | null,
  nowMs: number,
): State {
  const { stays, setAsideFor } = fateOf(channel, sent, failure, nowMs);
  const accepted = wasAccepted(failure);
  const before = accepted ? afterSuccess(channel.waiting, nowMs) : channel.waiting;
  const waiting = before.flatMap((each) =>
    each.message.id === sent.message.id ? (stays ?? []) : each,
  );
  const crowdedOut = waiting.filter((each) => each.recipients).slice(0, -MAX_ASIDE);
  const setAside = [
    ...channel.setAside,
    ...(setAsideFor ? [asSetAside(sent, setAsideFor, nowMs)] : []),
    ...crowdedOut.map((each) => asSetAside(each, each.failure ?? { kind: 'mail_busy' }, nowMs)),
  ];
  return {
    waiting: waiting.filter((each) => !crowdedOut.includes(each)),
    setAside: setAside.slice(-MAX_ASIDE),
    failure: channelFailure(channel, sent, setAsideFor ? null : failure),
    lastSentAtMs: accepted ? nowMs : channel.lastSentAtMs,
  };
}

/** What is wrong with the channel itself. A message keeps what is wrong with it alone. */
function channelFailure(
  channel: ChannelRow,
  sent: Waiting,
  failure: Failure | null,
): Failure | null {
  if (sent.recipients) return channel.failure;
  if (failure?.kind !== 'some_recipients') return failure;
  return failure.refused ? { ...failure, deferred: undefined } : null;
}

/** How the channel is faring, for whoever looks after it. */
export function faringOf({ waiting, failure }: State): {
  failure: Failure | null;
  failedAttempts: number;
  retryAtMs: number | null;
} {
  const failed = waiting.filter(({ attempts }) => attempts > 0);
  const [first] = failed;
  // However its last attempt failed, the other recipients have it.
  const own: Failure | undefined = first?.recipients
    ? { kind: 'some_recipients', deferred: first.recipients }
    : first?.failure;
  return {
    failure: failure ?? own ?? null,
    failedAttempts: first?.attempts ?? 0,
    retryAtMs: first ? Math.min(...failed.map(({ retryAtMs }) => retryAtMs)) : null,
  };
}
