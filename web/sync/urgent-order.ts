import type { Topics } from '../../shared/sync/kind.ts';

/** What the order of sending needs to know of one waiting request. */
export interface Outline extends Topics {
  position: number;
  /** An abnormal answer, or a finding reported or reopened. */
  alarming: boolean;
  /** An answer that is critical, or that makes one so. */
  critical?: boolean;
  /** It has reached a server before, and goes again only because of a restore or an enrolment. */
  resent: boolean;
  /** For a confirm: its round and check. */
  answer?: string;
}

export function isUrgent({ alarming, resent }: Outline): boolean {
  return alarming && !resent;
}

function grouped(
  outlines: Outline[],
  keyOf: (outline: Outline) => string | undefined,
): (key: string | undefined) => Outline[] {
  const groups = new Map<string | undefined, Outline[]>();
  for (const outline of outlines) {
    const key = keyOf(outline);
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key))?.push(outline);
  }
  return (key) => groups.get(key) ?? [];
}

/**
 * The positions that go ahead of a backlog, in order (T7). Critical answers are first, then other
 * alarms, each from the latest back, so that no number of older ones can hold one up.
 * Ahead of each goes whatever was made earlier and bears on it:
 * - the first request of its round, which says who began the round and when;
 * - its answer's confirms, and its check's other abnormal answers with their corrections;
 * - what was done about its finding, such as a close.
 *
 * Behind each go its own corrections, so that a slip of the finger is not left standing.
 */
export function urgentOrder(waiting: Outline[]): number[] {
  const alarming = new Set(waiting.filter((each) => each.alarming).map((each) => each.answer));
  const onSubject = grouped(waiting, ({ subject, answer }) =>
    answer === undefined || alarming.has(answer) ? subject : undefined,
  );
  const begun = new Set<string>();
  const openers = grouped(waiting, ({ round }) => {
    if (!round || begun.has(round.id)) return undefined;
    if (round.begins) begun.add(round.id);
    return round.id;
  });

  const order = new Set<number>();
  function add({ position, round, subject }: Outline): void {
    if (order.has(position)) return;
    for (const other of [...openers(round?.id), ...onSubject(subject)])
      if (other.position < position) add(other);
    order.add(position);
  }

  const latestFirst = waiting.filter(isUrgent).reverse();
  for (const urgent of [...latestFirst.filter(({ critical }) => critical), ...latestFirst]) {
    add(urgent);
    for (const other of onSubject(urgent.subject))
      if (other.answer !== undefined && other.answer === urgent.answer) add(other);
  }
  return [...order];
}
