import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { deliveredStory, waitingStory } from '../../features/tasks/testing/story.ts';
import { testServer } from '../../testing/server.ts';
import { markOrders } from './mark-orders.ts';

test('the upgrade gives tasks the orders and mismatches that today would have stored', async () => {
  const server = await testServer();
  const { db } = server.deps;
  const pending = await waitingStory(server);
  await pending.authorise();
  const delivered = await deliveredStory(server, pending.plant);
  const wrong = await deliveredStory(server, pending.plant);
  await wrong.holder.ack(wrong.command);
  await wrong.holder.check(wrong.command, false, 'Too wide');
  const marks = () =>
    Promise.all(
      [pending, delivered, wrong].map(async ({ detail }) => {
        const { order, mismatches } = (await detail()).task;
        return order ?? mismatches?.map(({ requestId: _, ...mismatch }) => mismatch);
      }),
    );

  const today = await marks();
  expect(today).not.toContain(undefined);
  await db.execute(sql`update tasks set task = task - 'order' - 'mismatches'`);
  await markOrders(db);
  expect(await marks()).toEqual(today);
});
