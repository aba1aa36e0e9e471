import { expect, test } from 'vitest';
import { dismissSetAside, listChannels } from '../../../shared/alerts/api.ts';
import { testServer } from '../../testing/server.ts';
import { closer, emailTo } from './testing/channels.ts';
import { startMailServer, startReceiver } from './testing/receivers.ts';
import { boilerHouse } from './testing/story.ts';

const server = await testServer();
const closing = closer();

async function mailedPlant(...names: string[]) {
  const [plant, mail] = [await boilerHouse(server), await closing(startMailServer())];
  const recipients = names.map((name) => `${name}@Plant.example`);
  const channelId = await plant.addChannel(emailTo(mail.port, { recipients }), {
    kinds: ['finding.opened'],
  });
  const checks = (name: string) => mail.subjectsFor(name).map((subject) => subject.split(' · ')[0]);
  return { ...plant, ...mail, channelId, checks };
}
const [FEED, STACK] = ['New finding: Feed pressure', 'New finding: Stack temperature'];

test('an address that is put off is retried alone, and holds up no later mail', async () => {
  const plant = await mailedPlant('day', 'night');
  plant.refuses.address = (address) => address.startsWith('night') && 451;
  await plant.read('feed', 148);
  for (const minutes of [1, 1, 1, 1, 1]) await plant.minutesPass(minutes);
  plant.refuses.address = () => false;
  await plant.read('stack', 451);
  await plant.minutesPass(0.5);
  expect([plant.checks('day'), plant.checks('night')]).toEqual([[FEED, STACK], [STACK]]);
  // The later mail's success does not hide it.
  expect(await plant.console.call(listChannels)).toMatchObject([
    { failure: { kind: 'some_recipients', deferred: ['night@plant.example'] } },
  ]);

  await plant.minutesPass(15);
  expect([plant.checks('day'), plant.checks('night')]).toEqual([
    [FEED, STACK],
    [STACK, FEED],
  ]);
  expect(await plant.adminNeeds()).toEqual([]);
});

test('an address that is put off for a day has its message set aside, until that is dismissed', async () => {
  const plant = await mailedPlant('day', 'night');
  plant.refuses.address = (address) => address.startsWith('night') && 451;
  await plant.read('feed', 148);
  for (const minutes of [1, 1440]) await plant.minutesPass(minutes);
  expect(await plant.adminNeeds()).toEqual(['alert_set_aside']);
  const [seen] = (await plant.console.call(listChannels)).flatMap(({ setAside }) => setAside);

  await plant.read('stack', 451);
  for (const minutes of [1, 1440]) await plant.minutesPass(minutes);
  const params = { channelId: plant.channelId, messageId: seen?.id ?? '' };
  await plant.console.call(dismissSetAside, { params });
  expect(await plant.console.call(listChannels)).toMatchObject([
    {
      retryAtMs: null,
      setAside: [{ title: expect.stringContaining(STACK), failure: { code: 451 } }],
    },
  ]);
});

test('a mail that is refused for good is shortened, or else set aside, and the rest go', async () => {
  const plant = await mailedPlant('day');
  plant.refuses.mail = (raw) => raw.includes('Blasted') && 552;
  await plant.read('feed', 148, 'Blasted');
  await plant.minutesPass(1);
  expect(plant.subjectsFor('day')).toEqual([expect.stringMatching(/148 psi .* shortened/)]);
  expect(await plant.adminNeeds()).toEqual([]);

  plant.refuses.mail = () => 554;
  await plant.read('stack', 451);
  await plant.minutesPass(1);
  plant.refuses.mail = () => false;
  await plant.read('steam', 148);
  await plant.runServer();
  expect(plant.checks('day')).toEqual([FEED, 'HIGH: Steam pressure']);
  expect(await plant.adminNeeds()).toEqual(['alert_set_aside']);
});

async function chatThatRefuses(word: string, errcode: number) {
  const [plant, bot] = [await boilerHouse(server), await closing(startReceiver())];
  const shown: string[] = [];
  bot.reply = (response) => {
    const { content } = JSON.parse(bot.posts.at(-1)?.body ?? '').text;
    if (!content.includes(word)) shown.push(content);
    response.end(JSON.stringify({ errcode: content.includes(word) ? errcode : 0 }));
  };
  await plant.addChannel({ type: 'dingtalk', url: bot.origin });
  return { ...plant, shown };
}

test('a word that a chat service refuses does not keep a High from being told', async () => {
  const plant = await chatThatRefuses('Steam', 430_102);
  const findingId = await plant.read('steam', 148);
  await plant.runServer();
  expect(plant.shown).toEqual([
    expect.stringMatching(`URGENT · 1 alert .* shortened.*\\n.*/findings/${findingId}$`),
  ]);
});

test('an error that is not known to be about the message is taken so once another gets through', async () => {
  const plant = await chatThatRefuses('Blasted', 777);
  await plant.read('feed', 148, 'Blasted');
  for (const minutes of [1, 1, 1, 60]) await plant.minutesPass(minutes);
  expect([plant.shown, await plant.adminNeeds()]).toEqual([[], ['channel_down']]);
  await plant.read('stack', 451);
  await plant.minutesPass(1);
  expect(plant.shown).toEqual([
    expect.stringContaining(STACK),
    expect.stringMatching(/Feed.*shortened/),
  ]);
  expect(await plant.adminNeeds()).toEqual([]);
});

test('a High does not wait for the retry of a lesser alert', async () => {
  const plant = await mailedPlant('day');
  plant.refuses.address = () => 451;
  await plant.read('feed', 148);
  for (const minutes of [1, 15, 15, 15]) await plant.minutesPass(minutes);
  plant.refuses.address = () => false;
  await plant.read('steam', 148);
  await plant.runServer();
  expect(plant.checks('day')).toEqual(['HIGH: Steam pressure', FEED]);
});

test('a site that has been in use for a day, where nobody would be told, is in the inbox', async () => {
  const plant = await boilerHouse(server);
  const target = { type: 'plain', url: (await closing(startReceiver())).origin } as const;
  await plant.addChannel(target, { kinds: ['task.authorised'] });
  expect(await plant.adminNeeds()).toEqual([]);
  await plant.minutesPass(1440);
  expect(await plant.adminNeeds()).toEqual(['nobody_alerted']);
  await plant.addChannel(target, { kinds: ['finding.opened'] });
  expect(await plant.adminNeeds()).toEqual([]);
});
