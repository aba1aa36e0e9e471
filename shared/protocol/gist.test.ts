import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { gistOf } from './gist.ts';

test('what an operator saw is made out of a request that cannot be read whole', () => {
  const [operatorId, checkId] = [randomUUID(), randomUUID()];
  const body = { round: 'lost', checkId, value: { reading: 148 }, note: 'Burning smell', seen: 7 };
  const request = JSON.stringify({ kind: 'confirm', operatorId, createdAtMs: 'noon', body });
  expect(gistOf(request)).toEqual({
    ...{ kind: 'confirm', operatorId, checkId },
    ...{ value: { reading: 148 }, texts: ['Burning smell'] },
  });
});

test.each(['', '{', 'null', '[]', '"text"', '{"kind":7,"body":[]}'])('%j says nothing', (text) => {
  expect(gistOf(text)).toEqual({ texts: [] });
});
