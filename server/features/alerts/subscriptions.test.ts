import { expect, test } from 'vitest';
import {
  getSubscription,
  listChannels,
  removeChannel,
  subscribe,
  unsubscribe,
} from '../../../shared/alerts/api.ts';
import type { Subscription } from '../../../shared/alerts/channel.ts';
import { changeRole } from '../../../shared/members/api.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';
import { createDeliveryWork } from './delivery.ts';
import { closer, emailTo } from './testing/channels.ts';
import { startMailServer } from './testing/receivers.ts';
import { boilerHouse } from './testing/story.ts';

const server = await testServer();
const closing = closer();
const body: Subscription = { kinds: ['finding.opened'], language: 'es', lowestSeverity: 'high' };

async function subscribed() {
  const [plant, mail] = [await boilerHouse(server), await closing(startMailServer())];
  const supervisor = await addMember(plant.console, 'supervisor');
  await expect(supervisor.call(subscribe, { body })).rejects.toThrow('email channel');
  const channelId = await plant.addChannel(emailTo(mail.port), { kinds: ['round.missed'] });
  await supervisor.call(subscribe, { body });
  return { ...plant, ...mail, supervisor, channelId };
}

test("a supervisor is mailed through the admin's server, as they wish, and learns nothing of it", async () => {
  const { supervisor, mails, ...plant } = await subscribed();
  await supervisor.call(subscribe, { body });
  await plant.read('feed', 148);
  await plant.read('steam', 148);
  await plant.minutesPass(1);
  expect(mails).toMatchObject([
    { to: [supervisor.email], subject: expect.stringContaining('GRAVEDAD ALTA: Steam pressure') },
  ]);
  const own = await (await supervisor.send(getSubscription)).text();
  expect(JSON.parse(own).channel).toMatchObject(body);
  expect(own).not.toMatch(/127\.0|plant\.example|password/);

  await supervisor.call(unsubscribe);
  await plant.minutesPass(15);
  expect(mails).toHaveLength(1);
});

test.each(['viewer', null] as const)('it ends when their role becomes %s', async (role) => {
  const { supervisor, mails, ...plant } = await subscribed();
  await plant.read('steam', 148);
  await plant.console.call(changeRole, { params: { userId: supervisor.id }, body: { role } });
  // Even before the subscription has been cleared away.
  const delivery = createDeliveryWork();
  await delivery.run(server.deps, new AbortController().signal);
  await delivery.settle();
  await plant.minutesPass(15);
  expect(mails).toEqual([]);
  expect(await plant.console.call(listChannels)).toMatchObject([{ id: plant.channelId }]);
});

test('it waits, in plain sight, while the site has no mail server', async () => {
  const { supervisor, mails, channelId, ...plant } = await subscribed();
  await plant.console.call(removeChannel, { params: { channelId } });
  await plant.read('steam', 148);
  await plant.runServer();
  expect((await supervisor.call(getSubscription)).channel?.failure?.kind).toBe('no_mail_server');
  expect(await plant.adminNeeds()).toEqual(['channel_down']);
  await plant.addChannel(emailTo(plant.port));
  await plant.minutesPass(1);
  expect(mails).toMatchObject([{ to: [supervisor.email] }]);
});
