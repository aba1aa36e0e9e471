import { expect, test } from 'vitest';
import {
  getSubscription,
  listChannels,
  listMailedOwners,
  removeChannel,
} from '../../../shared/alerts/api.ts';
import { isOwnerMail } from '../../../shared/alerts/channel.ts';
import { getFinding } from '../../../shared/findings/api.ts';
import { findingAsSeen } from '../../../shared/findings/finding.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { newRequest } from '../../testing/client.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';
import { overdueFindingsWork } from '../findings/overdue.ts';
import { closer, emailTo } from './testing/channels.ts';
import { startMailServer } from './testing/receivers.ts';
import { boilerHouse } from './testing/story.ts';

const server = await testServer();
const closing = closer();
const SAM = 'Test supervisor';

async function samsPlant() {
  const [plant, mail] = [await boilerHouse(server), await closing(startMailServer())];
  const sam = await addMember(plant.console, 'supervisor');
  async function act(
    kind: string,
    findingId: string,
    more: object,
    by: Pick<typeof sam, 'call'> = plant.console,
  ) {
    const finding = await plant.console.call(getFinding, { params: { findingId } });
    const requests = [newRequest(null, kind, { ...findingAsSeen(finding), ...more })];
    await by.call(submitRequests, { body: { requests } });
  }
  return {
    ...{ ...plant, sam, act },
    addServer: () => plant.addChannel(emailTo(mail.port), { kinds: ['round.missed'] }),
    mailed: () => mail.mails.map(({ to, subject }) => `${to} ${subject.split(' · ')[1]}`),
  };
}

test('an owner is mailed, with no set-up, when given a finding and when it is overdue', async () => {
  const { sam, ...plant } = await samsPlant();
  await plant.addServer();
  expect(await plant.console.call(listMailedOwners)).toContain(SAM);
  const findingId = await plant.read('steam', 148);
  const due = dateAt(server.deps.now(), plant.site.timeZone).toString();
  await plant.act('finding.set_due', findingId, { due });
  await plant.act('finding.assign', findingId, { assignee: SAM.toUpperCase() });
  await plant.act('finding.assign', await plant.read('feed', 148), { assignee: 'Electrician' });
  await plant.act('finding.assign', await plant.read('stack', 500), { assignee: SAM }, sam);
  await plant.minutesPass(1);
  expect(plant.mailed()).toEqual([`${sam.email} Finding assigned: Steam pressure`]);
  expect((await sam.call(getSubscription)).channel).toBeNull();

  await plant.minutesPass(2 * 1440);
  await overdueFindingsWork.run(server.deps, new AbortController().signal);
  await plant.minutesPass(1);
  expect(plant.mailed().slice(1)).toEqual([`${sam.email} Overdue finding: Steam pressure`]);
});

test('they are told nothing from before the mail server, nothing twice, and nothing taken back', async () => {
  const plant = await samsPlant();
  expect(await plant.console.call(listMailedOwners)).toEqual([]);
  await plant.act('finding.assign', await plant.read('steam', 148), { assignee: SAM });
  await plant.addServer();
  const taken = await plant.read('stack', 500);
  for (const assignee of [SAM, 'Electrician'])
    await plant.act('finding.assign', taken, { assignee });
  await plant.act('finding.assign', await plant.read('feed', 148), { assignee: SAM });
  await plant.minutesPass(1);
  const channelId = (await plant.console.call(listChannels)).find(isOwnerMail)?.id ?? '';
  await plant.console.call(removeChannel, { params: { channelId } });
  await plant.minutesPass(1);
  expect(plant.mailed()).toEqual([`${plant.sam.email} Finding assigned: Feed pressure`]);
});
