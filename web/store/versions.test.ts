import { expect, test } from 'vitest';
import { checklistVersionKey } from '../../shared/checklists/version-row.ts';
import { DAY_MS } from '../../shared/time.ts';
import { enrolledTablet } from './testing/stub-server.ts';

const id = () => crypto.randomUUID();

test('S11 a version that was replaced 35 days ago goes, unless a round or a request names it', async () => {
  const { server, drain, record, screen, clock } = await enrolledTablet();
  const checklistId = id();
  const versions = [1, 2, 3, 10, 11].map((version) => ({
    type: 'checklistVersion',
    key: checklistVersionKey(checklistId, version),
    seq: version,
    row: { id: checklistId, version, publishedAtMs: server.nowMs },
  }));
  const round = { id: id(), checklistId, checklistVersions: [2] };
  server.changes = [...versions, { type: 'round', key: round.id, seq: 12, row: round }];
  async function heldAfter(days: number) {
    server.nowMs += days * DAY_MS;
    clock.aheadMs += days * DAY_MS;
    await drain();
    const held = screen().rows('checklistVersion');
    return held.map(({ version }) => version).sort((a, b) => a - b);
  }

  expect(await heldAfter(0)).toEqual([1, 2, 3, 10, 11]);
  const named = { id: id(), checklistId, checklistVersion: 10 };
  await record({ operatorId: id() }, [{ kind: 'scan', body: { round: named, sectionId: id() } }]);
  expect(await heldAfter(34)).toEqual([1, 2, 3, 10, 11]);
  expect(await heldAfter(2)).toEqual([2, 10, 11]);
  expect(await heldAfter(36)).toEqual([2, 11]);
});
