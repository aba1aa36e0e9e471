import { expect, test } from 'vitest';
import { type LinkShape, WeakLink } from './weak-link.ts';

function setUp(shape: LinkShape) {
  const link = new WeakLink();
  link.reshape(shape);
  function upload(bytes: number) {
    const seen = { bytes: 0, reset: false };
    const connection = link.connect({
      deliver: (_, part) => (seen.bytes += part?.length ?? 0),
      reset: () => (seen.reset = true),
    });
    connection.send('up', new Uint8Array(bytes));
    return seen;
  }
  function wait(ms: number) {
    for (let passed = 0; passed < ms; passed += 10) link.advance(10);
  }
  return { link, upload, wait };
}

test('connections share the bandwidth, once each has opened and crossed the link', () => {
  const { upload, wait } = setUp({ bitsPerSecond: 80_000, roundTripMs: 200 });
  const [long, short] = [upload(50_000), upload(1000)];
  wait(290);
  expect([long.bytes, short.bytes]).toEqual([0, 0]);
  wait(100);
  expect([long.bytes, short.bytes]).toEqual([500, 500]);
  wait(900);
  expect([long.bytes, short.bytes]).toEqual([9000, 1000]);
});

test.each([
  ['reset', { bytes: 9900, reset: true }],
  ['stall', { bytes: 15_000, reset: false }],
  ['blackhole', { bytes: 9900, reset: false }],
] as const)('a gap of the kind %s', (gap, expected) => {
  const flicker = { onMs: 1000, everyMs: 5000, gap };
  const { link, upload, wait } = setUp({ bitsPerSecond: 80_000, flicker });
  const across = upload(15_000);
  wait(5000);
  const after = upload(1000);
  wait(2000);
  expect([across, after.bytes, link.signalMs]).toEqual([expected, 1000, 1990]);
});
