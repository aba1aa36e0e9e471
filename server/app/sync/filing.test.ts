import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { fileRejected } from '../../../shared/answers/api.ts';
import { listRejected } from '../../../shared/protocol/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const OK = { value: { status: 'ok' } } as const;
const FAIL = { value: { status: 'fail' } } as const;

async function afterRestore() {
  const plant = await server.plant();
  const { console, checklist, checkIds } = plant;
  const round = newRound(checklist);
  return {
    ...plant,
    round,
    onLostVersion: { ...round, checklistVersion: 2 },
    tablet: await plant.enrol(),
    async file({ requestId }: { requestId: string }, checkId = checkIds[0]) {
      const filings = [{ requestId, checklistId: checklist.id, checkId, reason: 'Restored' }];
      return (await console.call(fileRejected, { body: { filings } })).receipts[0];
    },
    filings: async () => (await console.call(listRejected)).items.map(({ filing }) => filing),
    answers: async () => (await console.call(getRound, { params: { roundId: round.id } })).answers,
  };
}

test('S12 a confirm on a lost version is filed in its round, once', async () => {
  const { a, checkIds, onLostVersion, tablet, file, filings, answers } = await afterRestore();
  const lost = newConfirm(a.id, onLostVersion, checkIds[0], { ...FAIL, note: 'Hot' });
  await tablet.sync(lost);
  expect(await filings()).toMatchObject([{ filed: false, sameCheck: { id: checkIds[0] } }]);

  const [first, second] = await Promise.all([file(lost), file(lost)]);
  expect(second).toEqual(first);
  expect(await file(lost, checkIds[1])).toEqual(first);
  expect(await filings()).toMatchObject([{ filed: true }]);
  const standing = [{ files: lost.requestId, note: 'Hot', atMs: lost.createdAtMs }];
  expect(await answers()).toMatchObject([{ ...FAIL, version: 1, standing }]);
});

test('S12 filing overwrites no answer that the operator had not seen', async () => {
  const { b, checkIds, round, tablet, file, answers } = await afterRestore();
  const lost = newConfirm(randomUUID(), round, checkIds[0], OK);
  await tablet.sync(lost, newConfirm(b.id, round, checkIds[0], FAIL));
  expect(await file(lost)).toMatchObject({ outcome: 'conflict' });
  expect(await answers()).toMatchObject([{ ...FAIL, conflicts: [OK] }]);
});

test.each([false, true])('S12 a correction still wins (filed first: %s)', async (filedFirst) => {
  const { a, checkIds, onLostVersion, tablet, file, answers } = await afterRestore();
  const slip = newConfirm(a.id, onLostVersion, checkIds[0], FAIL);
  const mended = newConfirm(a.id, onLostVersion, checkIds[0], { ...OK, seen: [slip.requestId] });
  await tablet.sync(slip, mended);
  for (const lost of filedFirst ? [mended, slip] : [slip, mended]) await file(lost);
  expect(await answers()).toMatchObject([{ ...OK, conflicts: [] }]);
});

test('S12 a filing that is refused can be tried again, and other rejections cannot be filed', async () => {
  const { a, checkIds, round, onLostVersion, tablet, file, filings } = await afterRestore();
  const lostCheckId = randomUUID();
  const lost = newConfirm(a.id, onLostVersion, lostCheckId, OK);
  const misfit = newConfirm(a.id, round, checkIds[0], { value: { reading: 1 } });
  await tablet.sync(lost, misfit);

  await expect(file(misfit)).rejects.toMatchObject({ code: 'not_found' });
  await expect(file(lost, lostCheckId)).rejects.toMatchObject({ code: 'invalid' });
  expect(await filings()).toEqual([undefined, { filed: false }]);
  expect(await file(lost, checkIds[2])).toMatchObject({ outcome: 'accepted' });
});
