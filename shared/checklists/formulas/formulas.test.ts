import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Formula, MAX_DEPTH, MAX_STEPS } from '../../checks/formula.ts';
import type { Check, ChecklistContent } from '../checklist.ts';
import { diff } from '../diff.ts';
import { duplicate, moveToSection, remove } from '../edit.ts';
import { faultsOf } from '../faults.ts';
import { asShown, evaluate } from './arithmetic.ts';
import { parseFormula } from './parse.ts';
import { formulaText } from './print.ts';

const reading = (id: string, label: string, more: object = {}): Check =>
  ({ id, kind: 'reading', label, ...more }) as Check;
const checks: Check[] = [
  reading('flow', 'Flow', { secondLabel: '供水' }),
  reading('return', 'Return (°C)'),
  reading('l1', 'Current', { part: 'L1' }),
  reading('l2', 'Current', { part: 'L2' }),
  reading('t1', 'Temp'),
  reading('t2', 'Temp'),
  reading('odd', 'Cost [$] × 1,5]'),
  { id: 'runs', kind: 'status', label: 'Runs' },
];
const scope = { checks, ownId: 'own' };
const READ = { flow: 80, return: 60, l1: 9, l2: 11, t1: 1, t2: 2, odd: 7 } as Record<
  string,
  number
>;

function result(typed: string, read = READ): unknown {
  const formula = parseFormula(typed, scope);
  return Array.isArray(formula) ? evaluate(formula, (id) => read[id] ?? NaN) : formula.fault;
}

test.each([
  ['[Flow] - [Return]', 20],
  ['= [flow] − [ RETURN (°C) ]', 20],
  ['［Flow］－［Return］', 20],
  ['（【供水】－２０）÷３', 20],
  ['[Flow]×0,25', 20],
  ['[Flow] x .25', 20],
  ['[Flow] * 1.000,5', 80_040],
  ['[Flow] * 1.125', 90],
  ['[Flow]\u00a0/\n4', 20],
  ['[Flow] - [Return] * 2 + 1', -39],
  ['[Flow] / 4 / 2', 10],
  ['-([Flow] - [Return]) * -1', 20],
  ['ABS([Return] - [Flow])', 20],
  ['max([L1], [Current · L2], 3) - min([Current L1]; 9,5)', 2],
  ['sum([L1],[L2]) + avg([L1]; [L2])', 30],
  ['[Temp #2] - [Temp #1]', 1],
  ['[Cost [$]] × 1,5]]] + 1', 8],
])('%j is %d', (typed, value) => {
  expect(result(typed)).toBe(value);
});

test.each([
  ['', 'syntax'],
  ['[Flow] -', 'syntax'],
  ['([Flow] - 1', 'syntax'],
  ['[Flow] [Return]', 'syntax'],
  ['[Flow], [Return]', 'syntax'],
  ['[Flow] + 10%', 'syntax'],
  ['[Flow] ^ 2', 'syntax'],
  ['[Flow] * 2²', 'syntax'],
  ['[Flow] + 1 500', 'syntax'],
  ['max([Flow] 1)', 'syntax'],
  ['max([Flow](1))', 'syntax'],
  ['abs([Flow]; 1)', 'syntax'],
  ['[Flow] + 1e999', 'syntax'],
  ['[Flow] + $0', 'syntax'],
  ['[Flow] + ＄0', 'syntax'],
  ['[Flow] + "1"', 'syntax'],
  ['[Flow].constructor', 'syntax'],
  ['Flow - Return', 'no_brackets'],
  ['constructor([Flow])', 'unknown_function'],
  ['1 + 2', 'no_input'],
  ['[Flow] * 1,500', 'unclear_number'],
  ['max([Flow],1,5)', 'unclear_number'],
  ['[Flow] - [Supply]', 'unknown_name'],
  ['[Runs] + 1', 'not_a_reading'],
  ['[Temp] + 1', 'ambiguous_name'],
  ['[Current] + 1', 'ambiguous_name'],
])('%j is refused as %s', (typed, fault) => {
  expect(result(typed)).toBe(fault);
});

test('a formula has a greatest size', () => {
  const nested = (depth: number): string => `${'('.repeat(depth)}[Flow]${')'.repeat(depth)}`;
  expect(result(`[Flow]${'+1'.repeat(MAX_STEPS / 2 - 1)}`)).toBe(129);
  expect(result(`[Flow]${'+1'.repeat(MAX_STEPS / 2)}`)).toBe('too_long');
  expect(result(nested(700))).toBe(80);
  expect(result(nested(5000))).toBe('too_long');
});

test('an ambiguous name comes with each formula that it could be', () => {
  const unread = parseFormula('[Temp] - [Flow] / [Temp]', scope);
  const texts = 'readings' in unread && unread.readings?.map((each) => formulaText(each, scope));
  expect(texts).toEqual(['[Temp #1] - [Flow] / [Temp #1]', '[Temp #2] - [Flow] / [Temp #2]']);
});

test('any formula is read back from its text', () => {
  const input = fc.constantFrom(...Object.keys(READ)).map((checkId): Formula => [{ checkId }]);
  const number = fc.constantFrom(0, 2, 1.125, 1500, 1e-7, 1e21).map((value): Formula => [value]);
  const { formula } = fc.letrec<{ formula: Formula }>((tie) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      input,
      fc
        .tuple(
          fc.constantFrom('+', '-', '*', '/', 'min', 'sum'),
          tie('formula'),
          fc.oneof(number, tie('formula')),
        )
        .map(([op, a, b]): Formula => [...a, ...b, { op, count: 2 }]),
      fc
        .tuple(fc.constantFrom('-', 'abs'), tie('formula'))
        .map(([op, a]): Formula => [...a, { op, count: 1 }]),
    ),
  }));
  fc.assert(
    fc.property(formula, (each) => {
      expect(parseFormula(formulaText(each, scope), scope)).toEqual(each);
    }),
    { seed: 16, numRuns: 300 },
  );
});

test('sums and differences of typed readings are exact', () => {
  const hundredths = fc.integer({ min: -(10 ** 9), max: 10 ** 9 });
  fc.assert(
    fc.property(hundredths, fc.integer({ min: -999, max: 999 }), (a, difference) => {
      const read = { flow: (a + difference) / 100, return: a / 100 };
      expect(result('[Flow] - [Return]', read)).toBe(difference / 100);
    }),
    { seed: 16, numRuns: 300 },
  );
});

test('a divisor that is zero but for binary noise is zero', () => {
  const read = { flow: 0.3, return: 0.1, l1: 0.2 };
  expect(result('1 / ([Flow] - [Return] - [L1])', read)).toEqual({ why: 'division_by_zero' });
  expect(result('[Flow] * 1e300', read)).toEqual({ why: 'too_large' });
});

test.each([
  [100 / 3, [], 33.33],
  [1 / 300, [], 0.003333],
  [0.999999999999999, [], 1],
  [12_345_678.9, [], 12_345_678.9],
  [10.00494, [10.004], 10.005],
  [-0, [], 0],
])('%d beside %j is shown as %d', (value, beside, shown) => {
  expect(asShown(value, beside)).toBe(shown);
});

const from = (checkId: string): Formula => [{ checkId }, 1, { op: '+', count: 2 }];
const calculated = (id: string, formula: Formula, more: object = {}): Check =>
  ({ id, kind: 'calculated', label: id, formula, ...more }) as Check;
const listOf = (...more: Check[]): ChecklistContent => ({
  title: 'Daily',
  sections: [
    { id: 'boiler', title: 'Boiler', checks: [...checks, ...more] },
    { id: 'pump', title: 'Pump', checks: [reading('bar', 'Pressure')] },
  ],
});
const faultsIn = (content: ChecklistContent): string[] =>
  faultsOf({ ...content, secondLanguage: 'zh-CN' }).map(({ id, code }) => `${id} ${code}`);
const chain = (length: number): Check[] =>
  Array.from({ length }, (_, at) => calculated(`c${at}`, from(at ? `c${at - 1}` : 'flow')));

test.each<[Check[], string[]]>([
  [chain(MAX_DEPTH), []],
  [chain(MAX_DEPTH + 1), [`c${MAX_DEPTH} formula_too_deep`]],
  [[calculated('a', from('a'))], ['a formula_loop']],
  [
    [calculated('a', from('b')), calculated('b', from('a')), calculated('c', from('b'))],
    ['a formula_loop', 'b formula_loop'],
  ],
  [[calculated('a', [])], ['a no_formula']],
  [[calculated('a', [{ checkId: 'flow' }, { op: '/', count: 2 }])], ['a no_formula']],
  [[calculated('a', from('bar'))], ['a formula_input_missing']],
  [[calculated('a', from('runs'))], ['a formula_input_missing']],
  [[calculated('a', [...from('flow'), 0, { op: '/', count: 2 }])], ['a formula_divides_by_zero']],
  [[calculated('a', from('flow'), { appliesWhen: { weekdays: [1] } })], ['a formula_timed']],
  [[reading('a', 'A', { normal: { maxFormula: from('a') } })], ['a formula_loop']],
  [[reading('a', 'A', { critical: { max: 1, maxFormula: from('flow') } })], ['a limit_twice']],
  [
    [
      reading('a', 'A', { normal: { maxFormula: from('b') } }),
      reading('b', 'B', { normal: { minFormula: from('a') } }),
    ],
    [],
  ],
])('publishing finds the faults of formulas (%#)', (more, faults) => {
  expect(faultsIn(listOf(...more))).toEqual(faults);
});

test('a copy of a section uses its own readings, and losing an input is a fault', () => {
  const limited = { critical: { minFormula: from('l1'), maxFormula: from('l2') } };
  const content = listOf(calculated('a', from('flow'), limited));
  let count = 0;
  const copied = duplicate(content, new Set(['boiler']), () => `new${count++}`);
  expect(copied.sections[1]?.checks.at(-1)).toMatchObject({
    formula: from('new1'),
    critical: { minFormula: from('new3'), maxFormula: from('new4') },
  });
  expect(faultsIn(copied)).toEqual([]);
  const flow = new Set(['flow']);
  expect(faultsIn(remove(content, flow))).toEqual(['a formula_input_missing']);
  expect(faultsIn(moveToSection(content, flow, 'pump'))).toEqual(['a formula_input_missing']);
});

test('a changed formula is a change between versions', () => {
  const [before, after] = [from('flow'), from('l1')].map((each) => listOf(calculated('a', each)));
  expect(before && after && diff(before, after).map(({ fields }) => fields)).toEqual([['formula']]);
});
