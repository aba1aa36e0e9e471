import type { Topics } from '../../shared/sync/kind.ts';

/** One thing that a request bears on: its own check or finding, or a derived check. */
export interface Thread extends Pick<Topics, 'subject'> {
  /** An abnormal answer, or a finding reported or reopened. */
  alarming: boolean;
  critical?: boolean;
  /** For a confirm: its round, and the check. */
  answer?: string;
  /** For a meter's confirm: a name that all the checks of its point have. */
  meter?: string;
}

/** What the order of sending needs to know of one waiting request. */
export interface Outline extends Topics, Thread {
  position: number;
  /** It has reached a server before, and goes again only because of a restore or an enrolment. */
  resent: boolean;
  /** For an input of formulas. All the inputs of a derived check count as confirms of its answer. */
  derived?: Thread[];
}

function threadsOf(outline: Outline): Thread[] {
  return [outline, ...(outline.derived ?? [])];
}

export function isUrgent(outline: Outline): boolean {
  return !outline.resent && threadsOf(outline).some(({ alarming }) => alarming);
}

function grouped(
  outlines: Outline[],
  keysOf: (outline: Outline) => (string | undefined)[],
): (key: string | undefined) => Outline[] {
  const groups = new Map<string | undefined, Outline[]>();
  for (const outline of outlines)
    for (const key of keysOf(outline))
      if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key))?.push(outline);
  return (key) => groups.get(key) ?? [];
}

/**
 * The positions that go ahead of a backlog, in order (T7). Critical answers are first, then other
 * alarms, each from the latest back, so that no number of older ones can hold one up.
 * Ahead of each goes whatever was made earlier and bears on it:
 * - the first request of its round, which says who began the round and when;
 * - its answer's confirms, and its check's other abnormal answers with their corrections;
 * - what was done about its finding, such as a close;
 * - its meter's readings, which the server judges it by.
 *
 * Behind each go its own corrections, so that a slip of the finger is not left standing.
 */
export function urgentOrder(waiting: Outline[]): number[] {
  const alarms = waiting.flatMap(threadsOf).filter(({ alarming }) => alarming);
  const alarming = new Set(alarms.map(({ answer }) => answer));
  const onSubject = grouped(waiting, (outline) =>
    threadsOf(outline)
      .filter(({ answer }) => answer === undefined || alarming.has(answer))
      .map(({ subject }) => subject),
  );
  const onAnswer = grouped(waiting, (outline) => threadsOf(outline).map(({ answer }) => answer));
  const begun = new Set<string>();
  const openers = grouped(waiting, ({ round }) => {
    if (!round || begun.has(round.id)) return [];
    if (round.begins) begun.add(round.id);
    return [round.id];
  });

  const ofMeter = grouped(waiting, ({ meter }) => [meter]);

  const order = new Set<number>();
  function add(outline: Outline): void {
    const { position, round } = outline;
    if (order.has(position)) return;
    const related = threadsOf(outline).flatMap(({ subject }) => onSubject(subject));
    for (const other of [...openers(round?.id), ...related])
      if (other.position < position) add(other);
    order.add(position);
  }

  const latestFirst = waiting.filter(isUrgent).reverse();
  const isCritical = (outline: Outline): boolean =>
    threadsOf(outline).some((each) => each.critical);
  for (const urgent of [...latestFirst.filter(isCritical), ...latestFirst]) {
    for (const other of ofMeter(urgent.meter)) if (other.position < urgent.position) add(other);
    add(urgent);
    for (const thread of threadsOf(urgent))
      for (const other of thread.alarming ? onAnswer(thread.answer) : []) add(other);
  }
  return [...order];
}
