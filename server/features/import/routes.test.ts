import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { listChecklists, listChecklistVersions } from '../../../shared/checklists/api.ts';
import { diff } from '../../../shared/checklists/diff.ts';
import {
  exportChecklistCsv,
  exportChecklistXlsx,
  importSheet,
} from '../../../shared/import/api.ts';
import { settle } from '../../../shared/import/draft/settle.ts';
import { apiClient } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const plant = await server.plant();
const params = { checklistId: plant.checklist.id };
const query = { fileName: 'round.csv' };
const second = await plant.publish(
  { ...plant.checklist, title: '机房 "A"\n(night)' },
  params.checklistId,
  1,
);

test.each([exportChecklistCsv, exportChecklistXlsx])(
  '$path imports back the same, and stores nothing',
  async (endpoint) => {
    const file = await plant.console.call(endpoint, { params, query: { version: 1 } });
    const body = new Uint8Array(await file.arrayBuffer());
    const fileName = decodeURIComponent(
      file.headers.get('content-disposition')?.split("''")[1] ?? '',
    );
    const result = await plant.console.call(importSheet, { query: { fileName }, body });

    if (result.outcome === 'refused') throw new Error(result.message);
    expect(diff(plant.checklist, settle(result.draft).data ?? second)).toEqual([]);
    expect(await plant.console.call(listChecklists)).toMatchObject([{ latestVersion: 2 }]);
  },
);

test('an export is named after the latest version, whatever its title holds', async () => {
  const { headers } = await plant.console.call(exportChecklistCsv, { params });
  expect(headers.get('content-disposition')).toBe(
    `attachment; filename="-A-night-.csv"; filename*=UTF-8''%E6%9C%BA%E6%88%BF%20%22A%22%0A%28night%29.csv`,
  );
});

test('versions are listed newest first, and an unknown checklist has none', async () => {
  const versions = await plant.console.call(listChecklistVersions, { params });
  expect(versions).toMatchObject([{ version: 2, checkCount: 3 }, { version: 1 }]);
  await expect(
    plant.console.call(listChecklistVersions, { params: { checklistId: randomUUID() } }),
  ).rejects.toMatchObject({ code: 'not_found' });
});

test('a file that cannot be used is refused with its cause', async () => {
  const body = new TextEncoder().encode('%PDF-1.7');
  expect(await plant.console.call(importSheet, { query, body })).toMatchObject({
    outcome: 'refused',
    code: 'picture',
  });
});

test('a file over the limit, or from someone signed out, is not read', async () => {
  const body = new Uint8Array(importSheet.maxBodyBytes + 1);
  await expect(plant.console.call(importSheet, { query, body })).rejects.toMatchObject({
    code: 'too_large',
  });
  const stranger = apiClient(server.fetch, { siteId: plant.site.id });
  await expect(stranger.call(importSheet, { query, body })).rejects.toMatchObject({
    code: 'signed_out',
  });
});
