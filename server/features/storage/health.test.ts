import { expect, test } from 'vitest';
import { healthOf, troublesOf } from '../../../shared/storage/troubles.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { healthyStorage } from './testing/storage.ts';

const NOW = Date.UTC(2031, 2, 9);

test('only fresh news of a copy with no trouble is called healthy', () => {
  const well = healthyStorage(NOW);
  expect(healthOf(well, NOW)).toBe('healthy');
  expect(healthOf(well, NOW + HOUR_MS)).toBe('unknown');
  expect(healthOf(healthyStorage(NOW, { copiedAtMs: NOW - HOUR_MS }), NOW)).toBe('attention');
  expect(healthOf({ ...well, copy: null }, NOW)).toBe('attention');
  expect(healthOf({ ...well, copy: null, dataFolder: null }, NOW)).toBe('unknown');
});

test('a copy that has begun again is a trouble for a day', () => {
  const after = (ms: number) => troublesOf(healthyStorage(NOW, { begunAgainAtMs: NOW - ms }));
  expect(after(HOUR_MS)).toEqual([{ trouble: 'copy_begun_again' }]);
  expect(after(DAY_MS)).toEqual([]);
});
