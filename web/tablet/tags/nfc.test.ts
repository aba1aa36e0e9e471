import { afterEach, expect, test, vi } from 'vitest';
import { watchNfc } from './nfc.ts';

afterEach(() => vi.unstubAllGlobals());

/** A stand-in for Chrome's reader. Give it tags with `reading` events. */
function standIn(scan: () => Promise<void>): EventTarget {
  const reader = Object.assign(new EventTarget(), { scan });
  vi.stubGlobal('NDEFReader', new Proxy(class {}, { construct: () => reader }));
  return reader;
}

test('a tag gives its serial number and its texts, until the screen is left', async () => {
  const reader = standIn(async () => {});
  const [stop, seen] = [new AbortController(), [] as string[][]];
  expect(await watchNfc((codes) => seen.push(codes), stop.signal)).toBe(true);
  const data = new DataView(new TextEncoder().encode('P-101').buffer);
  const records = ['text', 'mime'].map((recordType) => ({ recordType, data }));
  const tag = { serialNumber: '04:a2:2b', message: { records } };
  reader.dispatchEvent(Object.assign(new Event('reading'), tag));
  stop.abort();
  reader.dispatchEvent(Object.assign(new Event('reading'), tag));
  expect(seen).toEqual([['04A22B', 'P-101']]);
});

test('a browser with no NFC, or that refuses it, is no fault', async () => {
  const { signal } = new AbortController();
  expect(await watchNfc(() => {}, signal)).toBe(false);
  standIn(() => Promise.reject(new DOMException('', 'NotAllowedError')));
  expect(await watchNfc(() => {}, signal)).toBe(false);
});
