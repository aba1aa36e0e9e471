import { randomUUID } from 'node:crypto';
import { found } from '../../server/core/api/route.ts';
import { newRound } from '../../server/testing/client.ts';
import type { testServer } from '../../server/testing/server.ts';
import type { Observation } from '../../shared/answers/answer.ts';
import { checksOf } from '../../shared/checklists/checklist.ts';
import type { Value } from '../../shared/checklists/value.ts';
import { createEnrolCode, enrolDevice } from '../../shared/devices/api.ts';
import { listFindings } from '../../shared/findings/api.ts';
import { getRound } from '../../shared/rounds/api.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { viewFindings } from '../../web/tablet/findings/view.ts';
import { BOILER, contentOf } from './table.ts';

/** A site with one round of a checklist, and real tablets to walk it on. */
export async function boilerHouse(
  server: Awaited<ReturnType<typeof testServer>>,
  content = contentOf(BOILER),
) {
  const plant = await server.plant();
  const checklist = await plant.publish(content);
  const id = (label: string) => found(checksOf(checklist).find((each) => each.label === label)).id;
  const round = newRound(checklist);
  let taps = 0;

  async function tabletOf(operator: { id: string }) {
    const tablet = await openTestTablet(server.fetch);
    const { code } = await plant.console.call(createEnrolCode);
    const body = { code, name: randomUUID() };
    await saveEnrolment(tablet.store, await plant.console.call(enrolDevice, { body }));
    await tablet.drain();
    return {
      ...tablet,
      async type(
        label: string,
        given: number | Value,
        more: Partial<Observation> = {},
        ref = round,
      ) {
        // No two taps share a moment.
        tablet.clock.aheadMs = ++taps * 10;
        const value = typeof given === 'number' ? { reading: given } : given;
        const { seen } = tablet.screen().answer(ref.id, id(label));
        const body = { round: ref, checkId: id(label), value, seen, ...more };
        const result = await tablet.record({ operatorId: operator.id }, [
          { kind: 'confirm', body },
        ]);
        return found(result.saved ? result.entries[0] : undefined).request.requestId;
      },
      findings: () => viewFindings(tablet.screen()),
    };
  }

  return {
    ...{ plant, checklist, id, round },
    ana: await tabletOf(plant.a),
    ben: await tabletOf(plant.b),
    findings: async () => (await plant.console.call(listFindings, { query: {} })).items,
    record: () => plant.console.call(getRound, { params: { roundId: round.id } }),
  };
}
