import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { webFiles } from './web-files.ts';

const SCRIPT = Buffer.from('export {};');
const PACKED = gzipSync(SCRIPT);

const root = mkdtempSync(join(tmpdir(), 'shiftcheck-web-'));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(join(root, 'assets'));
writeFileSync(join(root, 'assets/app.js'), SCRIPT);
writeFileSync(join(root, 'assets/app.js.gz'), PACKED);

test.each([
  ['gzip, deflate, br', 'gzip', PACKED],
  ['identity', null, SCRIPT],
])('a caller that accepts %s gets the encoding %s', async (accept, encoding, body) => {
  const headers = { 'Accept-Encoding': accept };
  const response = await webFiles(root).request('/assets/app.js', { headers });
  expect(response.headers.get('Content-Encoding')).toBe(encoding);
  expect(response.headers.get('Content-Type')).toContain('javascript');
  expect(Buffer.from(await response.arrayBuffer())).toEqual(body);
});
