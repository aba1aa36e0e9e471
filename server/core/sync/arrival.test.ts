import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from '../../../shared/hash.ts';
import { arrive } from './arrival.ts';

test('S2 a request is hashed in its canonical form, in whatever order its keys came', () => {
  // JavaScript puts keys that are whole numbers first, and RFC 8785 does not.
  const numbered = fc.dictionary(fc.constantFrom('10', '9', '1', '', '!', 'a'), fc.jsonValue());
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue({ stringUnit: 'binary' }), numbered), (value) => {
      const canonical = canonicalJson(value);
      expect(arrive(JSON.parse(JSON.stringify(value))).text).toBe(canonical);
      expect(arrive(JSON.parse(canonical)).text).toBe(canonical);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(['{"a":1e999}', '{"a":["\\ud83d"]}', '{"\\ud83d":1}'])(
  'S3 %s has no canonical form, though its keys are in order',
  (json) =>
    expect(arrive(JSON.parse(json)).parsed).toMatchObject({
      detail: expect.stringContaining('half of an emoji'),
    }),
);
