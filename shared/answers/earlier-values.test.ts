import { expect, test } from 'vitest';
import type { Value } from '../checklists/value.ts';
import { blankAnswer, type Confirm, decide, seenOf } from './answer.ts';
import { earlierValues } from './earlier-values.ts';

const [OK, FAIL]: Value[] = [{ status: 'ok' }, { status: 'fail' }];

test.each([
  ['a changed answer', [FAIL, OK], true, [FAIL]],
  ['one that was changed back, twice', [OK, FAIL, OK, FAIL, OK], true, [FAIL]],
  ['one that was unticked', [FAIL, null], true, [FAIL]],
  ['a note, before the answer and after it', [null, OK, OK], true, []],
  ['an open conflict', [FAIL, OK], false, []],
])('the earlier values of %s', (_, values, isSeen, expected) => {
  const history = values.map((value, at) => ({ requestId: String(at), value }) as Confirm);
  let answer = blankAnswer('round', 'check');
  for (const confirm of history)
    ({ answer } = decide(answer, confirm, isSeen ? seenOf(answer) : []));
  expect(earlierValues(answer, history).map(({ value }) => value)).toEqual(expected);
});
