import fc from 'fast-check';
import {
  type ChecklistContent,
  checklistContentSchema,
  checksOf,
} from '../../checklists/checklist.ts';
import { withoutSecondLanguage } from '../../checklists/second-texts.ts';
import { measureFault } from '../../checks/measure.ts';
import { GRADES } from '../../checks/rules.ts';
import { LANGUAGES } from '../../words/languages.ts';

/** Pieces that an importer might be tempted to read something into. */
const AWKWARD = [
  ...['=SUM(A1)', '-5', '+', '@', "'", '"', ',', ';', '/', '|', '\n', '\t', '  '],
  ...['[', '["a"]', '_x000D_', '<b>&', 'Check', 'Section', 'Comments:', 'Date'],
  ...['(23psi)', '10-20 bar', 'only at 20:00', '08:00', 'N/A', '-'],
  ...['Yes', 'yes', 'any', '1', '温度', '（Ａ）', '℃', '🙂', 'Pump'],
];

const words = fc
  .array(fc.constantFrom(...AWKWARD), { minLength: 1, maxLength: 3 })
  .map((pieces) => pieces.join('').trim() || 'Pump');
const time = fc.constantFrom('00:00', '06:30', '22:00');
const amount = fc.oneof(
  fc.integer({ min: -5000, max: 5000 }).map((value) => value / 1000),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
);
const range = fc
  .tuple(amount, amount, fc.constantFrom('min', 'max', 'both'), fc.boolean(), fc.boolean())
  .map(([a, b, sides, minExclusive, maxExclusive]) => ({
    ...(sides !== 'max' && { min: Math.min(a, b), ...(minExclusive && { minExclusive }) }),
    ...(sides !== 'min' && { max: Math.max(a, b), ...(maxExclusive && { maxExclusive }) }),
  }));
const positive = amount.filter((value) => value > 0);
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const few = <Value>(value: fc.Arbitrary<Value>) => fc.array(value, { minLength: 1, maxLength: 3 });

const advice = {
  criticalInstruction: maybe(words),
  secondCriticalInstruction: maybe(words),
  callNumber: maybe(words),
};
const guidance = {
  ...advice,
  id: fc.noShrink(fc.noBias(fc.uuid())),
  instructions: maybe(words),
  secondInstructions: maybe(words),
  documents: maybe(few(words)),
  whenAbnormal: maybe(fc.record({ note: fc.boolean(), photo: fc.boolean() })),
  appliesWhen: maybe(
    fc
      .record({
        hours: maybe(few(fc.record({ from: time, to: time }))),
        weekdays: maybe(few(fc.integer({ min: 1, max: 7 }))),
        answer: maybe(fc.record({ checkId: fc.constant(''), isOneOf: few(words) })),
      })
      .filter((condition) => Object.values(condition).some(Boolean)),
  ),
};
const base = {
  ...guidance,
  label: words,
  part: maybe(words),
  location: maybe(words),
  equipmentCode: maybe(fc.constantFrom('P-1', 'p-1', '007', '1E5', '=A1', 'NA', '-', '泵 1')),
  secondLabel: maybe(words),
  secondPart: maybe(words),
  secondLocation: maybe(words),
};
const severity = maybe(fc.constantFrom(...GRADES));
const check = fc.oneof(
  fc.record({ ...base, kind: fc.constantFrom('text', 'photo') }),
  fc.record({ ...base, kind: fc.constant('status'), severity }),
  fc
    .record({
      ...base,
      kind: fc.constant('reading'),
      unit: maybe(words.map((unit) => unit.slice(0, 30).trim())),
      normal: maybe(range),
      possible: maybe(range),
      meter: maybe(fc.boolean()),
      critical: maybe(range),
      perDay: maybe(range),
      multiplier: maybe(positive),
      rollsOverAt: maybe(positive),
      severity,
    })
    .map((check) => (measureFault(check) ? { ...check, critical: undefined, meter: true } : check))
    .map((check) => (measureFault(check) ? { ...check, possible: undefined } : check)),
  fc
    .tuple(
      fc.record({ ...base, severity }),
      fc.uniqueArray(words, { minLength: 2, maxLength: 4 }),
      fc.nat(2),
      fc.nat(4),
    )
    .map(([rest, options, count, translated]) => ({
      ...rest,
      kind: 'choice',
      options,
      secondOptions:
        translated > 0
          ? options.map((option, at) => (at < translated ? `${option} ²` : ''))
          : undefined,
      expected: options.slice(0, count),
    })),
);

/** Checklists that use every field of the model. */
export const anyChecklist: fc.Arbitrary<ChecklistContent> = fc
  .record({
    title: words,
    secondTitle: maybe(words),
    secondLanguage: maybe(fc.constantFrom(...LANGUAGES)),
    ...advice,
    allowBulk: maybe(fc.boolean()),
    sections: few(
      fc.record({ ...guidance, title: words, secondTitle: maybe(words), checks: few(check) }),
    ),
  })
  .map((generated) => {
    const content = structuredClone(generated) as ChecklistContent;
    const checks = checksOf(content);
    for (const { appliesWhen } of [...content.sections, ...checks]) {
      if (appliesWhen?.answer) appliesWhen.answer.checkId = checks[0]?.id ?? '';
    }
    return checklistContentSchema.parse(
      content.secondLanguage ? content : withoutSecondLanguage(content),
    );
  });
