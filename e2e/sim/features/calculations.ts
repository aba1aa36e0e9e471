import { eq } from 'drizzle-orm';
import { answers } from '../../../server/features/answers/tables.ts';
import { findingEntries } from '../../../server/features/findings/tables.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import type { Feature } from '../feature.ts';
import { APPLIED_ONCE, ensure, short } from '../invariant.ts';
import type { World } from '../world.ts';
import { INLET_MARGIN, MAX_RISE, temperatureIds } from './checklists.ts';

const FILED = 'S14 every abnormal calculated reading is in a finding';
const TRUE_NUMBER = 'S14 a calculated reading follows from what was typed';

const readingIn = (value: Value | undefined): number =>
  value && 'reading' in value ? value.reading : NaN;

/** The checklist's formulas, worked out here by plain arithmetic from the answers that others give. */
export default function calculations(world: World): Feature {
  const { db } = world.database;
  const [outletId, inletId] = temperatureIds(world);
  const typed = (roundId: string, checkId: string): number[] =>
    [...world.requests.values()].flatMap(({ intent }) =>
      intent.kind === 'confirm' &&
      intent.body.round.id === roundId &&
      intent.body.checkId === checkId
        ? readingIn(intent.body.value)
        : [],
    );

  return {
    async checkServer() {
      const stored = await db.select().from(answers).where(eq(answers.siteId, world.siteId));
      const entries = await db
        .select()
        .from(findingEntries)
        .where(eq(findingEntries.siteId, world.siteId));
      const sightings = entries.flatMap(({ entry }) =>
        entry.kind === 'sighting' && entry.id && !entry.use ? entry : [],
      );
      const ids = new Set(sightings.map(({ id }) => id));
      ensure(
        ids.size === sightings.length,
        APPLIED_ONCE,
        'A calculated reading was sighted twice.',
      );

      for (const { roundId, value, unit } of sightings) {
        if (unit !== 'K') continue;
        const inlets = typed(roundId, inletId);
        const isTrue = typed(roundId, outletId).some((each) =>
          inlets.includes(each - readingIn(value)),
        );
        ensure(isTrue, TRUE_NUMBER, `Round ${short(roundId)} has a rise of ${readingIn(value)}.`);
      }

      for (const roundId of new Set(stored.map((answer) => answer.roundId))) {
        const [outlet = NaN, inlet = NaN] = [outletId, inletId].map((checkId) => {
          const answer = stored.find(
            (each) => each.roundId === roundId && each.checkId === checkId,
          );
          return answer?.conflicts.length ? NaN : readingIn(answer?.value);
        });
        const isSighted = (reading: number): boolean =>
          sightings.some((each) => each.roundId === roundId && readingIn(each.value) === reading);
        const detail = `Round ${short(roundId)} has ${outlet} out and ${inlet} in.`;
        if (outlet - inlet > MAX_RISE) ensure(isSighted(outlet - inlet), FILED, detail);
        if (inlet > outlet + INLET_MARGIN) ensure(isSighted(inlet), FILED, detail);
      }
    },
  };
}
