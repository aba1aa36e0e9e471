import { isDeepStrictEqual } from 'node:util';
import type { LogEvent } from '../../../server/core/log/tables.ts';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import type { Feature } from '../feature.ts';
import { ensure, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const TRUE_TIME = 'a time is true or flagged';
const TIME_STAYS = 'a resend never changes a time';
/** A clock that has moved by more than this since its last contact has jumped. */
const DRIFT_MS = 5 * MINUTE_MS;

function recorded({ data, request }: LogEvent): { atMs: number; flagged: boolean } {
  const { time, flags = [] } = JSON.parse(data);
  const atMs = time?.atMs ?? JSON.parse(request ?? '{}').createdAtMs;
  return { atMs, flagged: flags.includes('clock') };
}

/** Tablets' clocks drift by minutes, and every tap still gets its true time. */
export default function times(world: World): Feature {
  const { random, server } = world;
  const seen = new Set<string>();
  /** The times that tablets held receipts for when the server was last restored. */
  const given = new Map<string, string>();

  function drift({ clock }: SimTablet): void {
    clock.set(clock.offsetMs + random.between('seconds of drift', -150, 150) * SECOND_MS);
    world.count('fault', "tablet's clock drifted");
  }

  return {
    actions: { 'let the clock drift': { weight: 3, fault: true, run: drift } },

    onEvent(event) {
      const request = world.requests.get(event.requestId ?? '');
      const isNew = !seen.has(event.hash);
      seen.add(event.hash);
      // Once the server's clock has jumped, nothing says which time is true.
      if (server.clockJumps > 0) return;
      if (!isNew || !request?.tablet || !request.clock || event.outcome === 'rejected') return;

      const time = recorded(event);
      const name = short(request.requestId);
      const before = given.get(request.requestId);
      if (before) world.count('work', 'time kept through a resend');
      ensure(!before || before === JSON.stringify(time), TIME_STAYS, `${name} had ${before}.`);

      world.count('work', time.flagged ? 'time flagged' : 'time held to its bound');
      // After a jump, it goes unflagged only if a later move or a slow call has hidden the jump.
      const { unknownMs, movedMs } = request.clock;
      const hiddenMs = request.tablet.clock.movedMs - movedMs + (world.nowMs - request.atMs);
      const boundMs = unknownMs <= DRIFT_MS ? unknownMs : DRIFT_MS + hiddenMs;
      const errorMs = Math.abs(time.atMs - request.atMs);
      ensure(time.flagged || errorMs <= boundMs, TRUE_TIME, `${name} is ${errorMs} ms out.`);
    },

    async checkServer() {
      given.clear();
      // A call that was made before its receipt was stored may still bring a request with no time.
      for (const { disk } of world.tablets.filter((tablet) => tablet.isQuiet)) {
        const settled = await disk.read(['settled'], (tx) => tx.objectStore('settled').getAll());
        for (const receipt of settled.flatMap((record) => record?.receipt ?? [])) {
          const event = server.events[receipt.seq - 1];
          const { requestId = '', damaged } = world.requests.get(receipt.requestId ?? '') ?? {};
          const stands = event?.requestId === requestId && event.outcome !== 'rejected';
          const agrees = stands && isDeepStrictEqual(JSON.parse(event.data).time, receipt.time);
          if (agrees && !damaged) given.set(requestId, JSON.stringify(recorded(event)));
        }
      }
    },
  };
}
