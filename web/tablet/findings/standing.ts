import type { Finding } from '../../../shared/findings/finding.ts';
import type { Stamp } from '../../../shared/sync/stamp.ts';
import type { FindingsView } from './view.ts';

/** Whether a supervisor knows of a finding, as shown on its check during a round. */
export type Standing =
  { tag: 'untold' | 'sent' | 'known' | 'closed' | 'lost' } | { tag: 'seen'; stamp: Stamp };

/** A fault that this round found, or found worse, is followed until a supervisor has seen it. */
export function standingOf(finding: Finding, roundId: string, untold: boolean): Standing {
  const { closed, attention, raised, opened, sightings, actions } = finding;
  if (closed) return { tag: 'closed' };
  if (untold) return { tag: 'untold' };
  const own = sightings.find((sighting) => sighting.roundId === roundId)?.stamp;
  if (!own) return { tag: 'known' };
  // A note or photo has not reached the server yet.
  if (sightings.some(({ stamp, note, photos }) => stamp.seq === 0 && (note || photos)))
    return { tag: 'untold' };
  if (attention) {
    const raisers = [opened.requestId, raised?.requestId];
    const raisedHere =
      attention === 'worsened' ||
      sightings.some((each) => each.roundId === roundId && raisers.includes(each.stamp.requestId));
    return { tag: raisedHere ? 'sent' : 'known' };
  }
  // Only the console's actions have no tablet, and a sighting has no `seq` until it has a receipt.
  const stamp = actions.findLast((action) => !action.stamp.tablet)?.stamp;
  return stamp && own.seq > 0 && stamp.seq > own.seq ? { tag: 'seen', stamp } : { tag: 'known' };
}

/** The same for the finding's own page, whichever round found it. */
export function wordOf(
  { id, closed, attention, raised, seen, actions }: Finding,
  { untold, stateOf }: Pick<FindingsView, 'untold' | 'stateOf'>,
): Standing | undefined {
  const isUnsent = untold.has(id) || (raised && stateOf(raised.requestId) !== 'confirmed');
  if (attention && isUnsent) return closed ? undefined : { tag: 'untold' };
  if (attention) return { tag: 'sent' };
  // 0.1.0 stored no `seen`.
  const stamp = seen ?? actions.findLast((action) => !action.stamp.tablet)?.stamp;
  return stamp && !closed ? { tag: 'seen', stamp } : undefined;
}
