import { publishChecklist } from '../../../shared/checklists/api.ts';
import type { Check, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { uuidOf } from '../../../shared/hash.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { dailyRound } from '../choose-round.ts';
import type { Feature } from '../feature.ts';
import type { World } from '../world.ts';

/** More than tablets keep, so that a later day's round pushes some out. */
const EARLIER_ROUNDS = 8;

export const MAX_RISE = 10;
export const INLET_MARGIN = 0.5;

/** The checks that formulas use: Temperature, then Inlet. */
export function temperatureIds({ checklistId }: World): [string, string] {
  return [uuidOf(`outlet ${checklistId}`), uuidOf(`inlet ${checklistId}`)];
}

/** A small checklist whose versions change under the tablets. */
export default function checklists(world: World): Feature {
  const { random, checklistId } = world;
  const sectionId = random.id('section');
  const [outletId, inletId] = temperatureIds(world);
  const [outlet, inlet] = [{ checkId: outletId }, { checkId: inletId }];
  const lasting: Check[] = [
    { id: random.id('check'), kind: 'status', label: 'Pump runs', severity: 'critical' },
    { id: outletId, kind: 'reading', label: 'Temperature', normal: { min: 18, max: 27 } },
    {
      ...{ id: inletId, kind: 'reading', label: 'Inlet' },
      normal: { maxFormula: [outlet, INLET_MARGIN, { op: '+', count: 2 }] },
    },
    {
      ...{ id: random.id('calculated check'), kind: 'calculated', label: 'Rise', unit: 'K' },
      formula: [outlet, inlet, { op: '-', count: 2 }],
      normal: { max: MAX_RISE },
    },
    { id: random.id('check'), kind: 'photo', label: 'Gauge' },
    { id: random.id('meter'), kind: 'reading', label: 'Gas', meter: true, perDay: { max: 100 } },
  ];

  function publish(): Promise<ChecklistVersion | undefined> {
    const inUse = world.server.events
      .filter(({ type }) => type === 'checklist.published' || type === 'checklist.returned')
      .map(({ data }) => JSON.parse(data))
      .findLast((version) => version.inUse ?? true);
    const basedOn = inUse?.version ?? 0;
    const checks: Check[] = [
      ...lasting,
      { id: random.id('check'), kind: 'status', label: 'Door shut' },
    ];
    const content = {
      title: 'Sample round',
      sections: [{ id: sectionId, title: 'Pumps', checks }],
    };
    return world.console(publishChecklist, {
      params: { siteId: world.siteId, checklistId },
      body: { basedOn, content },
    });
  }

  return {
    async setUp() {
      const checklist = await publish();
      if (!checklist || !random.chance('earlier rounds', 0.3)) return;
      const now = world.nowMs;
      const requests = Array.from({ length: EARLIER_ROUNDS }, (_, index) => {
        const round = dailyRound(world, checklist, now - (index + 1) * DAY_MS);
        return world.consoleRequest(world.newRequest({ kind: 'scan', body: { round, sectionId } }));
      });
      await world.console(submitRequests, { body: { requests } });
    },

    actions: {
      'publish a version': {
        weight: 1,
        fault: true,
        run: () =>
          world.spawn(
            publish().then(
              (version) => version && world.count('fault', 'checklist version published'),
            ),
          ),
      },
    },
  };
}
