import { expect, test } from 'vitest';
import { limitPassed } from './reading-text.ts';

const limits = {
  normal: { min: 0 },
  perDay: { min: 5, max: 40 },
  critical: { limits: { min: -10, max: 150 } },
};

test.each([
  ['low', 0],
  ['high', 150],
  ['rate_low', 5],
  ['rate_high', 40],
  ['failed', undefined],
] as const)('the limit that a %s answer is past is %s', (abnormal, limit) => {
  expect(limitPassed({ abnormal, ...limits })).toBe(limit);
});
