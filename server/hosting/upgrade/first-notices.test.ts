import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { getInbox } from '../../../shared/inbox/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { notices } from '../../features/notices/tables.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { raiseFirstNotices } from './first-notices.ts';

const server = await testServer();

test("an upgrade puts open items and a week's notes and rejections in the inbox", async () => {
  const { console, enrol, a, checklist, checkIds } = await server.plant();
  const tablet = await enrol();
  const round = newRound(checklist);
  const sectionId = checklist.sections[0]?.id;
  async function work(daysAgo: number, checkId: string) {
    server.clock.nowMs = Date.now() - daysAgo * DAY_MS;
    await tablet.sync(
      newConfirm(a.id, round, checkId, { value: { status: 'ok' }, note: `Note ${daysAgo}` }),
      newRequest(a.id, 'comment', { round, sectionId, text: `Comment ${daysAgo}` }),
      newRequest(a.id, 'finding.report', { title: `Fault ${daysAgo}`, severity: 'low' }),
      newConfirm(a.id, round, randomUUID(), { value: null }),
    );
  }
  await work(8, checkIds[0]);
  await work(6, checkIds[1]);
  await server.deps.db.delete(notices);

  await raiseFirstNotices(server.deps.db);
  const { items } = await console.call(getInbox);
  const shown = items.map((item) => {
    if (item.kind === 'finding') return item.finding.title;
    return item.reason === 'note' && 'notice' in item ? item.notice.text : item.reason;
  });
  expect(shown.sort()).toEqual(['Comment 6', 'Fault 6', 'Fault 8', 'Note 6', 'rejected']);
});
