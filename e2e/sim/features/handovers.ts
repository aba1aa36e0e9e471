import { eq } from 'drizzle-orm';
import { handovers } from '../../../server/features/handover/tables.ts';
import { copyOf } from '../../../shared/handover/handover.ts';
import { viewHandovers } from '../../../web/tablet/handover/view.ts';
import type { Feature } from '../feature.ts';
import { APPLIED_ONCE, ensure, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const NONE = { items: [], total: 0 };

/** Handovers given on one tablet and acknowledged on any, in whatever order they arrive. */
export default function handingOver(world: World): Feature {
  function handOver(tablet: SimTablet): void {
    const waiting = tablet.screen && viewHandovers(tablet.screen).waiting[0];
    const sheet = {
      sinceMs: world.nowMs,
      rounds: NONE,
      findings: NONE,
      outages: NONE,
      unsentCount: 0,
    };
    const incoming = world.operatorIds.find((id) => id !== waiting?.from.id);
    if (waiting)
      tablet.tap(
        { kind: 'handover.acknowledge', body: { handover: copyOf(waiting) } },
        undefined,
        incoming,
      );
    else
      tablet.tap({ kind: 'handover.give', body: { note: `Note ${world.requests.size}`, sheet } });
  }

  return {
    actions: { 'hand over': { weight: 3, run: handOver } },

    async checkServer() {
      const rows = await world.database.db
        .select()
        .from(handovers)
        .where(eq(handovers.siteId, world.siteId));
      const held = new Map(rows.map(({ id, handover }) => [id, handover]));
      const acknowledged = new Set<string>();
      for (const { type, requestId } of world.server.events) {
        const intent = type.startsWith('request.handover.')
          ? world.requests.get(requestId ?? '')?.intent
          : undefined;
        if (intent?.kind === 'handover.give') {
          const { given, note } = held.get(requestId ?? '') ?? {};
          ensure(
            given?.requestId === requestId && note === intent.body.note,
            APPLIED_ONCE,
            `Handover ${short(requestId)} is not on record as given.`,
          );
        } else if (
          intent?.kind === 'handover.acknowledge' &&
          !acknowledged.has(intent.body.handover.id)
        ) {
          const { id } = intent.body.handover;
          acknowledged.add(id);
          ensure(
            held.get(id)?.acknowledged?.requestId === requestId,
            APPLIED_ONCE,
            `Handover ${short(id)} lost its first acknowledgement.`,
          );
        }
      }
    },
  };
}
