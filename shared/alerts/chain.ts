// Who is told of a finding, and in what order. The server escalates by it, and the Alerts page shows it.
import { GRADES, type Grade } from '../checks/rules.ts';
import {
  type Channel,
  DEFAULT_ACKNOWLEDGE_MINUTES,
  FINDING_KINDS,
  takesCritical,
} from './channel.ts';

type Link = Pick<Channel, 'kinds' | 'lowestSeverity' | 'acknowledgeMinutes' | 'escalationStep'> & {
  target: Pick<Channel['target'], 'type'>;
};
export type Raising = 'finding.opened' | 'finding.worsened' | 'finding.remarked';

export function isToldAtOnce(
  { kinds, lowestSeverity, target }: Link,
  raising: Raising,
  urgency: Grade,
): boolean {
  const isSevereEnough = GRADES.indexOf(urgency) >= GRADES.indexOf(lowestSeverity);
  if (raising !== 'finding.remarked')
    return urgency === 'critical'
      ? takesCritical(kinds)
      : kinds.includes(raising) && isSevereEnough;
  // A program is sent no type that it did not ask for.
  if (target.type === 'plain') return kinds.includes(raising) && isSevereEnough;
  if (urgency === 'critical' && takesCritical(kinds)) return true;
  const carriers = [raising, 'notice.raised', ...(urgency === 'high' ? FINDING_KINDS : [])];
  return isSevereEnough && kinds.some((kind) => carriers.includes(kind));
}

export interface Chain<Each> {
  first: Each[];
  /** Those of the first that are told a second time. */
  again: Each[];
  /** The later steps, in order. No channel is in two, or among the first, so there is no loop. */
  next: Each[][];
}

export function chainOf<Each extends Link>(
  channels: Each[],
  raising: Raising,
  urgency: Grade,
): Chain<Each> {
  const escalates = ({ kinds }: Link): boolean => kinds.includes('finding.escalated');
  const first = channels.filter((each) => isToldAtOnce(each, raising, urgency));
  const later = channels.filter((each) => escalates(each) && !first.includes(each));
  const steps = [...new Set(later.map((each) => each.escalationStep))].sort((a, b) => a - b);
  return {
    first,
    // A program may open a job for each alert, so it gets a repeat only if it asks.
    again: first.filter((each) => each.target.type !== 'plain' || escalates(each)),
    next: steps.map((step) => later.filter((each) => each.escalationStep === step)),
  };
}

/** How long a step has before the next. Only admins set it, so subscriptions have no say. */
export function waitMinutes(step: Link[]): number {
  const waits = step.flatMap(({ target, acknowledgeMinutes }) =>
    target.type === 'subscription' ? [] : acknowledgeMinutes,
  );
  return waits.length > 0 ? Math.min(...waits) : DEFAULT_ACKNOWLEDGE_MINUTES;
}
