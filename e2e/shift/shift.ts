import { found } from '../../server/core/api/route.ts';
import type { testServer } from '../../server/testing/server.ts';
import { copyOf } from '../../shared/handover/handover.ts';
import { gatherSheet } from '../../web/tablet/handover/gather.ts';
import { viewHandovers } from '../../web/tablet/handover/view.ts';
import { boilerHouse } from '../calculations/boiler.ts';
import { contentOf } from '../calculations/table.ts';

const CHECKS = [
  'Section|Check|Unit|Min|Max|Critical max',
  'Boiler|Stack|°F|300|450|',
  'Boiler|Steam|psi|80|110|',
  'Boiler|Level|%|40|60|90',
];

/** Ana's and Ben's tablets at a site with one checklist, and a change of shift on Ana's. */
export async function shiftAt(server: Awaited<ReturnType<typeof testServer>>) {
  const house = await boilerHouse(server, contentOf(CHECKS));
  const { ana, plant } = house;
  const [asAna, asBen] = [{ operatorId: plant.a.id }, { operatorId: plant.b.id }];
  const sheet = () => gatherSheet(ana.screen(), Date.now() + ana.clock.aheadMs);
  return {
    ...house,
    ...{ asAna, asBen, sheet },
    async give() {
      ana.clock.aheadMs += 1000;
      await ana.record(asAna, [{ kind: 'handover.give', body: { note: '', sheet: sheet() } }]);
    },
    async takeOver() {
      const handover = copyOf(found(viewHandovers(ana.screen()).waiting[0]));
      await ana.record(asBen, [{ kind: 'handover.acknowledge', body: { handover } }]);
    },
  };
}
