import { expect, test } from 'vitest';
import { newConfirm, newRequest, newRound } from '../server/testing/client.ts';
import { findingRef } from '../shared/findings/finding.ts';
import { decideTask, listTasks } from '../shared/tasks/api.ts';
import { viewFindings } from '../web/tablet/findings/view.ts';
import { taskLines } from '../web/tablet/handover/task-lines.ts';
import { findingNow } from '../web/tablet/tasks/finding-now.ts';
import { losableServer, realTablet } from './recovery/plant.ts';

const server = await losableServer();

test('a part that is still being bought follows its fault through each repeat', async () => {
  const plant = await server.plant();
  const [sender, tablet] = [await plant.enrol(), await realTablet(plant.console, 'Viewer')];
  const send = (kind: string, body: object) => sender.sync(newRequest(plant.a.id, kind, body));
  async function screen() {
    await tablet.drain();
    await tablet.mirror.settled();
    return tablet.mirror.current();
  }
  async function fail() {
    const value = { status: 'fail' } as const;
    await sender.sync(
      newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[2], { value }),
    );
    return findingRef(viewFindings(await screen()).open[0] ?? expect.unreachable());
  }
  const listedOn = async ({ id: findingId }: { id: string }) =>
    (await plant.console.call(listTasks, { query: { findingId } })).items;

  const first = await fail();
  await send('task.open', { finding: first, sku: 'U-1', quantity: 1 });
  const { task } = (await listedOn(first))[0] ?? expect.unreachable();
  expect(taskLines(await screen())).toMatchObject([{ findingClosed: undefined }]);
  await send('finding.close', { finding: first, note: 'Patched' });
  expect(taskLines(await screen())).toMatchObject([{ findingClosed: true }]);

  await send('finding.close', { finding: await fail(), note: 'Patched again' });
  const third = await fail();
  const now = { id: third.id, closed: false };
  expect(third.id).not.toBe(first.id);
  expect(await listedOn(third)).toMatchObject([{ task: { id: task.id }, finding: now }]);
  expect(findingNow(await screen(), task)).toEqual(now);

  await send('task.open', { finding: third, sku: 'u 1', quantity: 1 });
  expect(await listedOn(third)).toMatchObject([
    { duplicates: [{ sku: 'U-1' }] },
    { duplicates: [{ sku: 'u 1' }] },
  ]);
  const body = { revision: task.revision, decision: { kind: 'cancel', note: 'Twice' } } as const;
  await plant.console.call(decideTask, { params: { taskId: task.id }, body });
  expect(await listedOn(third)).toMatchObject([{ task: { sku: 'u 1' }, duplicates: [] }]);
});
