import { type RoundRef, scheduledRoundId } from '../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../shared/checklists/checklist.ts';
import { DAY_MS } from '../../shared/time.ts';
import { checklistVersion, roundRef, viewRounds } from '../../web/view/rounds.ts';
import type { SimTablet } from './tablet.ts';
import type { World } from './world.ts';

/** The day's round, which tablets share without having to talk. */
export function dailyRound(world: World, checklist: ChecklistVersion, atMs: number): RoundRef {
  const window = { scheduleId: world.scheduleId, opensAtMs: atMs - (atMs % DAY_MS) };
  return roundRef(scheduledRoundId(window), checklist, window);
}

type Place = { round: RoundRef; checklist: ChecklistVersion };

/** A round that the tablet's screen offers. There is none while its replica is being rebuilt. */
export function chooseRound(world: World, tablet: SimTablet): Place | undefined {
  const place = offeredRound(world, tablet);
  // The other half have no terms, like those that 0.1.0 sent.
  if (place && world.random.chance('round has terms', 0.5)) place.round.terms = { timeZone: 'UTC' };
  return place;
}

function offeredRound(world: World, { screen, now }: SimTablet): Place | undefined {
  const { random } = world;
  const checklist = screen && checklistVersion(screen, world.checklistId);
  if (!screen || !checklist) return undefined;
  if (random.chance('unscheduled round', 0.06))
    return { checklist, round: roundRef(random.id('round'), checklist) };

  // A round that was left open on its screen, and may have been archived since.
  const left = [...world.archived];
  if (left.length > 0 && random.chance('archived round', 0.1)) {
    const id = random.pickOne('round', left);
    const named = [...world.requests.values()].flatMap(({ intent: { body } }) =>
      'round' in body && body.round?.id === id ? body.round : [],
    );
    return { checklist, round: roundRef(id, checklist, named[0]?.window) };
  }

  const known = [...viewRounds(screen).values()];
  if (known.length === 0 || !random.chance('earlier round', 0.3))
    return { checklist, round: dailyRound(world, checklist, now()) };
  const { id, window } = random.pickOne('round', known);
  return { checklist, round: roundRef(id, checklist, window) };
}
