import { getChecklistVersion, publishChecklist } from '../../../shared/checklists/api.ts';
import { addOperator } from '../../../shared/operators/api.ts';
import type { SiteCopy } from '../database.ts';
import type { Feature } from '../feature.ts';
import { ensure, ONE_RECEIPT, OWN_NAME, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

/** Restores that are aimed at an operator or a checklist version which tablets have begun to use. */
export default function giveBack(world: World): Feature {
  const { random, server, checklistId } = world;
  const before: SiteCopy[] = [];
  const names = new Map<string, string>();
  let hired = 0;

  async function hire(): Promise<void> {
    const body = { name: `Newcomer ${++hired}`, pin: '1234' };
    const operator = await world.console(addOperator, { body });
    if (!operator) return;
    names.set(operator.id, operator.name);
    world.count('fault', 'operator added');
  }

  async function publish(): Promise<void> {
    const params = { siteId: world.siteId, checklistId };
    const latest = await world.console(getChecklistVersion, { params });
    if (!latest) return;
    const added = { id: random.id('check'), kind: 'status', label: 'Valve open' } as const;
    const sections = latest.sections.map((each) => ({
      ...each,
      checks: each.checks.with(-1, added),
    }));
    const body = { basedOn: latest.version, content: { title: latest.title, sections } };
    await world.console(publishChecklist, { params, body });
  }

  async function change(tablet: SimTablet): Promise<void> {
    before.push(await world.database.copy(world.siteId));
    const changing = random.chance('a version', 0.6) ? publish() : hire();
    world.spawn(changing.then(() => tablet.drain('page')));
  }

  async function undo(): Promise<void> {
    const copy = before.pop();
    if (!copy) return;
    server.crash();
    world.count('fault', 'server restored to before a change in the console');
    await server.restore(copy);
    // This gives the lost version's number to another.
    if (random.chance('published again', 0.4)) world.spawn(publish());
  }

  return {
    actions: {
      'back up, and make a change in the console': { weight: 3, fault: true, run: change },
      'lose that change': { weight: 2.5, fault: true, run: undo },
    },

    onEvent({ type, requestId, request, outcome, data }) {
      if (type.endsWith('.returned') && type !== 'round.returned') world.count('work', type);
      ensure(type !== 'work.lost' || server.restores > 0, ONE_RECEIPT, `Nothing was lost: ${data}`);
      const { tablet } = world.requests.get(requestId ?? '') ?? {};
      if (!tablet || outcome === 'rejected' || tablet.damagedRows.size > 0) return;
      const { operatorId } = JSON.parse(request ?? '');
      const { by, flags = [], onVersion } = JSON.parse(data);
      if (onVersion) world.count('work', 'request on a version with a new number');
      ensure(
        by.id === operatorId && by.name === (names.get(operatorId) ?? by.name),
        OWN_NAME,
        `${short(requestId)} is in the name of ${by.name}.`,
      );
      ensure(
        world.tablets.some(({ damagedRows }) => damagedRows.size > 0) ||
          !flags.includes('unproved'),
        OWN_NAME,
        `${short(requestId)} needed an admin's word.`,
      );
    },
  };
}
