import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Answer, blankAnswer, type Confirm, decide } from './answer.ts';

type Tap = [id: string, status: 'ok' | 'fail' | null, seen?: string[]];

function play(...taps: Tap[]) {
  let answer: Answer = blankAnswer('round', 'check');
  const effects = taps.map(([requestId, status, seen = []]) => {
    const decision = decide(answer, { requestId, value: status && { status } } as Confirm, seen);
    answer = decision.answer;
    return decision.effect;
  });
  const ids = (confirms: Confirm[]) => confirms.map(({ requestId }) => requestId);
  const { value, version, standing, conflicts } = answer;
  return { effects, value, version, standing: ids(standing), conflicts: ids(conflicts) };
}

describe('what a confirm does to an answer', () => {
  test('S5 the first one becomes the answer, and one that has seen it corrects or unticks it', () => {
    expect(play(['a1', 'ok'], ['a2', 'fail', ['a1']], ['a3', null, ['a1', 'a2']])).toEqual({
      effects: ['applied', 'applied', 'applied'],
      value: null,
      version: 3,
      standing: ['a3'],
      conflicts: [],
    });
  });

  test('S4 to S6 the example in docs/protocol.md', () => {
    const taps: Tap[] = [
      ['b1', 'fail'],
      ['a1', 'fail'],
      ['a2', 'ok', ['a1']],
      ['a4', 'ok', ['a1', 'b1', 'a2', 'a3']],
      ['a3', 'fail', ['a1', 'b1', 'a2']],
    ];
    expect(play(...taps.slice(0, 3))).toMatchObject({
      value: { status: 'fail' },
      version: 1,
      standing: ['b1'],
      conflicts: ['a2'],
    });
    expect(play(...taps)).toEqual({
      effects: ['applied', 'agreed', 'conflict', 'applied', 'history'],
      value: { status: 'ok' },
      version: 2,
      standing: ['a4'],
      conflicts: [],
    });
  });

  test('S5 the same value from someone who had not seen the answer stands behind it too', () => {
    expect(play(['a', 'ok'], ['b', 'ok'])).toMatchObject({
      version: 1,
      standing: ['a', 'b'],
      conflicts: [],
    });
  });

  test('S6 another value from someone who had not seen the answer changes nothing', () => {
    expect(play(['a', 'ok'], ['b', 'fail'])).toMatchObject({
      value: { status: 'ok' },
      version: 1,
      conflicts: ['b'],
    });
  });

  test('S6 two offline edits against one remote answer leave one conflict', () => {
    expect(play(['b', 'ok'], ['a1', 'fail'], ['a2', null, ['a1']]).conflicts).toEqual(['a2']);
  });

  test('S6 a conflict closes when the answer takes its value, and then guards that answer', () => {
    const taps: Tap[] = [
      ['a1', 'ok'],
      ['b', 'fail'],
      ['a2', 'fail', ['a1']],
    ];
    expect(play(...taps)).toMatchObject({ version: 2, standing: ['b', 'a2'], conflicts: [] });
    expect(play(...taps, ['a3', 'ok', ['a1', 'a2']])).toMatchObject({
      value: { status: 'fail' },
      conflicts: ['a3'],
    });
  });

  test('S4 a confirm that arrives already replaced is history', () => {
    expect(play(['a2', 'ok', ['a1']], ['a1', 'fail'])).toMatchObject({
      effects: ['applied', 'history'],
      value: { status: 'ok' },
      version: 1,
    });
  });

  test("S4 one tablet's edits give its last value and no conflict, in whatever order they arrive", () => {
    const statuses = fc.array(fc.constantFrom('ok', 'fail', null), { minLength: 1, maxLength: 8 });
    const arrivals = statuses.chain((list) => {
      const taps = list.map(
        (status, n): Tap => [`c${n}`, status, list.slice(0, n).map((_, m) => `c${m}`)],
      );
      return fc.tuple(
        fc.constant(list.at(-1)),
        fc.shuffledSubarray(taps, { minLength: taps.length }),
      );
    });
    fc.assert(
      fc.property(arrivals, ([last, taps]) => {
        expect(play(...taps)).toMatchObject({ value: last && { status: last }, conflicts: [] });
      }),
      { seed: 1 },
    );
  });
});
