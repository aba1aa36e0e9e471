import fc from 'fast-check';
import { expect, test } from 'vitest';
import { workOut } from '../calculations/work-out.ts';
import { CHECK_KINDS, type CheckKind, fieldsOf, KIND_NAMES } from '../checks/kinds.ts';
import { GRADES } from '../checks/rules.ts';
import { type Check, checkSchema } from './checklist.ts';
import { linksIn } from './formulas/links.ts';
import { isQuiet } from './quiet.ts';
import { optionsOf, type Value, verdictOn } from './value.ts';

const id = crypto.randomUUID();
const other: Check = { id: crypto.randomUUID(), label: 'Supply', kind: 'reading' };
const formula = [{ checkId: other.id }];
const OPTIONS = ['Auto', 'Hand', 'Off'];
/** The ends lie beyond every limit that is generated. */
const READINGS = [-3, 0, 3];

const rarely = <Item>(item: fc.Arbitrary<Item>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, item);
const ends = {
  min: rarely(fc.integer({ min: -2, max: 0 })),
  max: rarely(fc.integer({ min: 0, max: 2 })),
  minExclusive: rarely(fc.boolean()),
  maxExclusive: rarely(fc.boolean()),
};
const relative = rarely(fc.constant(formula));
const limits = rarely(fc.record({ ...ends, minFormula: relative, maxFormula: relative }));

/** The schema drops the fields that the kind does not have. */
const FIELDS = {
  ...{ normal: limits, critical: limits },
  ...{ possible: rarely(fc.record(ends)), perDay: rarely(fc.record(ends)) },
  ...{ multiplier: rarely(fc.constant(10)), rollsOverAt: rarely(fc.constant(1000)) },
  meter: rarely(fc.boolean()),
  unit: rarely(fc.constantFrom('h', 'bar')),
  severity: rarely(fc.constantFrom(...GRADES)),
  formula: fc.constant([...formula, 2, { op: '*', count: 2 }]),
  options: fc.constant(OPTIONS),
  secondOptions: rarely(fc.constant(['自动', '手动', '停'])),
  expected: fc.subarray(OPTIONS),
};

const checksOfKind = (kind: CheckKind) =>
  fc.record(FIELDS).map((fields) => checkSchema.parse({ id, label: 'Return', kind, ...fields }));

/** Tries answers on the judge, as a round does: after another reading, and beside one. */
function canBeAbnormal(check: Check): boolean {
  const checklist = { sections: [{ id: 'section', title: 'Plant', checks: [other, check] }] };
  const derived = linksIn(checklist).derived.get(id);
  const answers: Value[] = [
    ...optionsOf(check),
    ...(check.kind === 'text' ? [{ text: 'Leaking' }] : []),
    ...(check.kind === 'photo' ? [{ photo: 'a'.repeat(64) }] : []),
    ...(CHECK_KINDS[check.kind].measure ? READINGS.map((reading) => ({ reading })) : []),
    { unavailable: 'not_running' },
    { unavailable: 'cannot_read' },
  ];
  const verdicts = answers.flatMap((value) =>
    READINGS.flatMap((reading) => {
      const enteredFor = (asked: string) => ({ value: asked === id ? value : { reading } });
      return [
        verdictOn(check, value, { previousReading: reading }),
        verdictOn(check, value, { use: { perDay: reading } }),
        ...(derived ? [workOut(checklist, derived, { enteredFor })] : []),
      ];
    }),
  );
  return verdicts.some(({ abnormal, critical }) => abnormal ?? critical);
}

test.each(KIND_NAMES)('a %s check is quiet exactly when no answer is judged abnormal', (kind) => {
  expect(Object.keys(FIELDS)).toEqual(expect.arrayContaining(fieldsOf(kind)));
  const onlyRecords = kind === 'text' || kind === 'photo';
  const seen = new Set<boolean>();
  fc.assert(
    fc.property(checksOfKind(kind), (check) => {
      seen.add(isQuiet(check));
      if (onlyRecords) expect([isQuiet(check), canBeAbnormal(check)]).toEqual([false, false]);
      else expect(isQuiet(check)).toBe(!canBeAbnormal(check));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(seen.has(true)).toBe(['reading', 'calculated', 'choice'].includes(kind));
  expect(seen.has(false)).toBe(true);
});
