import { randomUUID } from 'node:crypto';
import { addChannel } from '../../../../shared/alerts/api.ts';
import type { ChannelInput } from '../../../../shared/alerts/channel.ts';
import { getInbox } from '../../../../shared/inbox/api.ts';
import { MINUTE_MS } from '../../../../shared/time.ts';
import { newConfirm, newRound } from '../../../testing/client.ts';
import type { testServer } from '../../../testing/server.ts';
import { createDeliveryWork } from '../delivery.ts';
import { escalationWork } from '../escalation.ts';
import { ownerMailWork } from '../owner-mail.ts';
import { strandedOrdersWork } from '../stranded-orders.ts';
import { lapsedSubscriptionsWork } from '../subscriptions.ts';
import { alertChannels } from '../tables.ts';
import { channelTo } from './channels.ts';

const running = new AbortController().signal;

/** A boiler house, alone in having channels. Steam pressure opens a High, and the rest a Medium. */
export async function boilerHouse({
  deps,
  clock,
  ...server
}: Awaited<ReturnType<typeof testServer>>) {
  clock.nowMs = Date.now();
  await deps.db.delete(alertChannels);
  const plant = await server.plant();
  const reading = (label: string, unit: string, max: number, severity?: string) => ({
    ...{ id: randomUUID(), kind: 'reading', label, unit, normal: { max }, severity },
  });
  const checks = {
    steam: reading('Steam pressure', 'psi', 110, 'high'),
    feed: reading('Feed pressure', 'psi', 110),
    stack: reading('Stack temperature', '°F', 450),
  };
  const sections = [{ id: randomUUID(), title: 'Boiler 1', checks: Object.values(checks) }];
  const checklist = await plant.publish({ title: 'Daily', sections });
  const tablet = await plant.enrol();

  /** One newly started server process does all that is due. */
  async function runServer() {
    for (const work of [strandedOrdersWork, lapsedSubscriptionsWork, ownerMailWork, escalationWork])
      await work.run(deps, running);
    const delivery = createDeliveryWork();
    // A run sends one message a channel.
    for (let run = 0; run < 4; run++) {
      await delivery.run(deps, running);
      await delivery.settle();
    }
  }

  return {
    ...plant,
    tablet,
    runServer,
    async minutesPass(minutes: number) {
      clock.nowMs = deps.now() + minutes * MINUTE_MS;
      await runServer();
    },
    /** Gives the id of the finding, if it opens one. */
    async read(check: keyof typeof checks, value: number, note?: string) {
      const answer = { value: { reading: value }, note };
      const confirm = newConfirm(plant.a.id, newRound(checklist), checks[check].id, answer);
      await tablet.sync(confirm);
      return confirm.requestId;
    },
    async addChannel(target: ChannelInput['target'], more?: Partial<ChannelInput>) {
      return (await plant.console.call(addChannel, { body: channelTo(target, more) })).id;
    },
    async adminNeeds() {
      const { items } = await plant.console.call(getInbox);
      return items.filter(({ who }) => who === 'admin').map(({ reason }) => reason);
    },
  };
}
