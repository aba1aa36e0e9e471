import { addOperator } from '../../../shared/operators/api.ts';
import type { Feature } from '../feature.ts';
import { ensure, OWN_NAME, short } from '../invariant.ts';
import type { World } from '../world.ts';

/** Operators join after a backup, so that a restore takes them away. */
export default function operators(world: World): Feature {
  const names = new Map<string, string>();
  let hired = 0;

  async function hire(): Promise<void> {
    const body = { name: `Newcomer ${++hired}`, pin: '1234' };
    const operator = await world.console(addOperator, { body });
    if (!operator) return;
    names.set(operator.id, operator.name);
    world.count('fault', 'operator added');
  }

  return {
    actions: { 'add an operator': { weight: 1, fault: true, run: () => world.spawn(hire()) } },

    onEvent({ type, requestId, request, outcome, data }) {
      if (type.endsWith('.returned') && type !== 'round.returned') world.count('work', type);
      const { tablet } = world.requests.get(requestId ?? '') ?? {};
      if (!tablet || outcome === 'rejected' || tablet.damagedRows.size > 0) return;
      const { operatorId } = JSON.parse(request ?? '');
      const { by, flags = [] } = JSON.parse(data);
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
