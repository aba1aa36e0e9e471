/** In rising order: the severities of findings, and then critical. */
export const URGENCIES = ['low', 'medium', 'high', 'critical'] as const;
export type Urgency = (typeof URGENCIES)[number];

/** Why something needs a person. Each has its words, under `inbox.reason`. */
export const REASONS = [
  'finding_new',
  'finding_worsened',
  'finding_commented',
  'finding_closed',
  'finding_operator_closed',
  'finding_kept_open',
  'finding_answered',
  'finding_done',
  'finding_overdue',
  'finding_unowned',
  'finding_owner_left',
  'task_restored',
  'task_revoked',
  'task_disabled',
  'task_fault',
  'task_decision',
  'task_late_match',
  'task_mismatch',
  'task_undelivered',
  'task_unchecked',
  'task_handed_over',
  'task_unread',
  'handover_waiting',
  'round_due',
  'round_overdue',
  'round_unfinished',
  'round_no_record',
  'round_missed',
  'round_incomplete',
  'round_late',
  'round_unverified',
  'round_amended',
  'checks_unreached',
  'conflict',
  'note',
  'unread',
  'skipped',
  'rejected',
  'no_part',
  'unverified_handover',
  'tablet_silent',
  'channel_down',
  'alert_set_aside',
  'nobody_alerted',
  'server_trouble',
  'work_waiting',
  'recovering',
] as const;
export type Reason = (typeof REASONS)[number];

/** How bad something is. */
export interface Badness {
  urgency: Urgency;
  /** Orders those of one urgency, the heaviest first. By default 0. */
  weight?: number;
  sinceMs: number;
}

export interface Need extends Badness {
  reason: Reason;
  /** Who can deal with it. An operator's needs are on tablets, and the others' in the console. */
  who: 'operator' | 'supervisor' | 'admin';
}

export function isAtLeast(urgency: Urgency, lowest: Urgency): boolean {
  return URGENCIES.indexOf(urgency) >= URGENCIES.indexOf(lowest);
}

/** The one order. Of two that are as bad, the one that has waited longer is first. */
export function worstFirst(a: Badness, b: Badness): number {
  return (
    URGENCIES.indexOf(b.urgency) - URGENCIES.indexOf(a.urgency) ||
    (b.weight ?? 0) - (a.weight ?? 0) ||
    a.sinceMs - b.sinceMs
  );
}

/** Those that need somebody, worst first, and then the rest as they were. */
export function needyFirst<Item>(items: Item[], needOf: (item: Item) => Need | undefined): Item[] {
  return items
    .map((item) => ({ item, need: needOf(item) }))
    .sort(({ need: a }, { need: b }) => (a && b ? worstFirst(a, b) : Number(!a) - Number(!b)))
    .map(({ item }) => item);
}
