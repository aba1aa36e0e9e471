import { isDeepStrictEqual } from 'node:util';
import { readTrend } from '../../../server/features/trends/trend.ts';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import type { Reading } from '../../../shared/readings/reading.ts';
import { READINGS_KEPT } from '../../../shared/readings/summary.ts';
import { pointReadings } from '../../../web/view/readings.ts';
import { checklistVersion } from '../../../web/view/rounds.ts';
import type { Feature } from '../feature.ts';
import { ensure } from '../invariant.ts';
import type { World } from '../world.ts';

const SUMMARISED =
  'S11 a tablet shows the readings of the trend, also from rounds that have left it';

const keyOf = ({ roundId, atMs, reading }: Reading): string => `${roundId} ${atMs} ${reading}`;

/** Rounds leave, come back and are corrected, and a point's earlier readings follow. */
export default function summaries(world: World): Feature {
  const { checklistId } = world;
  return {
    async checkAtRest(tablet, screen) {
      const checklist = checklistVersion(screen, checklistId);
      for (const { id: checkId, label } of checklist ? checksOf(checklist).filter(measureOf) : []) {
        const query = { siteId: world.siteId, checklistId, checkId, fromMs: 0, toMs: 2 ** 50 };
        const { points } = await readTrend(world.database.db, query);
        const shown = pointReadings(screen, [query]);
        const [stored, held] = [points.map(keyOf).sort(), shown.map(keyOf).sort()];
        const agrees =
          points.length <= READINGS_KEPT
            ? isDeepStrictEqual(held, stored)
            : held.every((key) => stored.includes(key));
        ensure(agrees, SUMMARISED, `${tablet.name} has ${label} as [${held}], not [${stored}].`);
        if (shown.some(({ roundId }) => !screen.row('round', roundId)))
          world.count('work', 'reading from a summary');
      }
    },
  };
}
