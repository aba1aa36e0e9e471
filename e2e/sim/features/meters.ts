import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { answers } from '../../../server/features/answers/tables.ts';
import { findingEntries } from '../../../server/features/findings/tables.ts';
import { liveConfirms, type MeterFields } from '../../../shared/answers/answer.ts';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { entryId } from '../../../shared/findings/finding.ts';
import { meterContext } from '../../../shared/readings/use.ts';
import { pointReadings } from '../../../web/view/readings.ts';
import type { Feature } from '../feature.ts';
import { APPLIED_ONCE, ensure, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const KEPT = 'S15 a replacement is kept, and its drop raises no alarm';

/** A meter's reading as a tablet gives it, judged by whatever that tablet has heard. */
export function readMeter(
  { random }: World,
  { screen, now }: SimTablet,
  round: RoundRef,
  checkId: string,
): MeterFields & { value: Value } {
  const known = screen ? pointReadings(screen, [{ checklistId: round.checklistId, checkId }]) : [];
  const own = known.find(({ roundId }) => roundId === round.id);
  const reading = random.pick('dial', [5, 40, 990]);
  const replaced = random.chance('new meter', 0.25) ? { final: 995, start: 0 } : undefined;
  const atMs = own?.atMs ?? now();
  const earlier = known.filter((each) => each !== own && each.atMs <= atMs);
  const context = meterContext(earlier, { roundId: round.id, atMs, reading, replaced });
  return { value: { reading }, ...context, replaced, taken: own && { atMs } };
}

/** Whatever order a meter's readings arrive in, and whoever judged them first. */
export default function meters(world: World): Feature {
  const { db } = world.database;
  return {
    async checkServer() {
      const stored = await db.select().from(answers).where(eq(answers.siteId, world.siteId));
      const entries = await db
        .select()
        .from(findingEntries)
        .where(eq(findingEntries.siteId, world.siteId));
      for (const { requestId, replaced, abnormal, use } of stored.flatMap(liveConfirms)) {
        const intent = world.requests.get(requestId)?.intent;
        if (intent?.kind !== 'confirm' || !(use ?? intent.body.replaced)) continue;
        const name = short(requestId);
        ensure(isDeepStrictEqual(replaced, intent.body.replaced), KEPT, `${name} has another.`);
        ensure(!replaced || !abnormal || abnormal === 'rate_high', KEPT, `${name} is ${abnormal}.`);
        const { length } = entries.filter(
          ({ entry }) => entry.kind === 'sighting' && entryId(entry) === requestId,
        );
        ensure(length === (abnormal ? 1 : 0), APPLIED_ONCE, `${name} was sighted ${length} times.`);
      }
    },
  };
}
