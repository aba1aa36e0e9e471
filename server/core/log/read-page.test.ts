import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { listRejected } from '../../../shared/protocol/api.ts';
import { testServer } from '../../testing/server.ts';
import { readPages } from './check-chain.ts';
import { log } from './tables.ts';

const server = await testServer();
const { console, site, enrol } = await server.plant();
for (const letter of 'abc') await (await enrol()).sync(letter.repeat(2_100_000));
const letters = (page: { request: string | null }[]) =>
  page.map(({ request }) => request?.[1]).join('');

test('the log is read in pages that are bounded in bytes', async () => {
  const pages: string[] = [];
  for await (const page of readPages(server.deps.db, eq(log.siteId, site.id)))
    pages.push(letters(page));
  expect(pages).toEqual(['ab', 'c']);
});

test.each([
  ['bytes', 50, ['cb', 'a']],
  ['number', 1, ['c', 'b', 'a']],
])('a page of rejected requests is bounded in %s', async (_, limit, expected) => {
  const pages: string[] = [];
  for (let before: number | null = 1000; before !== null; ) {
    const query: Record<string, number> = { before, limit };
    const { items, next } = await console.call(listRejected, { query });
    pages.push(letters(items));
    before = next;
  }
  expect(pages).toEqual(expected);
});
