import * as z from 'zod';
import { filledText, sha256Hex, text } from '../text.ts';
import { formulaSchema } from './formula.ts';
import { gradeReading, judgeReading, measureFault } from './measure.ts';
import { rangeText } from './range.ts';
import {
  defineKind,
  gradeSchema,
  type Kind,
  measureSchema,
  type ObjectSchema,
  type Shown,
} from './rules.ts';
import { decimalsOf, spellingsOf } from './typed-number.ts';

const NO_FIELDS: ObjectSchema<object> = z.object({});

/** What an abnormal answer counts as. Without it, Medium. */
const gradedSchema = z.object({ severity: gradeSchema.optional() });

const readingValue = z.strictObject({ reading: z.number() });

const calculatedSchema = measureSchema
  .pick({ unit: true, normal: true, critical: true })
  .extend({ formula: formulaSchema, ...gradedSchema.shape });

const choiceSchema = z.object({
  options: z.array(filledText(100)).min(2).max(30),
  /** One for each option, in the same order; empty where it is missing. */
  secondOptions: z.array(text(100)).max(30).optional(),
  /** The good answers. With none, no answer is abnormal. */
  expected: z.array(filledText(100)).max(30),
  ...gradedSchema.shape,
});

/** An answer always stores the option's first text, whichever is shown. */
function optionText(check: z.infer<typeof choiceSchema> & Shown, option: string): string {
  return (
    (check.inSecondLanguage && check.secondOptions?.[check.options.indexOf(option)]?.trim()) ||
    option
  );
}

/** The kinds of check, in the order that the editor offers them. */
export const CHECK_KINDS = {
  status: defineKind({
    fields: gradedSchema,
    blank: {},
    fault: null,
    value: z.strictObject({ status: z.enum(['ok', 'fail']) }),
    text: ({ status }, t) => t(`answer.${status}`),
    options: () => [{ status: 'ok' as const }, { status: 'fail' as const }],
    parse: 'not_an_option',
    judge: (_, { status }) => (status === 'fail' ? 'failed' : undefined),
    grade: ({ severity }) => severity,
    limits: null,
    bulk: () => ({ status: 'ok' as const }),
    measure: null,
  }),

  reading: defineKind({
    fields: measureSchema.extend(gradedSchema.shape),
    blank: {},
    fault: measureFault,
    value: readingValue,
    text: ({ reading }) => reading,
    options: null,
    parse(typed) {
      const [spelling, other] = spellingsOf(typed);
      if (spelling === undefined) return { fault: 'not_a_number' };
      if (other !== undefined) return { fault: 'ambiguous' };
      return { value: { reading: Number(spelling) }, decimals: decimalsOf(spelling) };
    },
    judge: (check, { reading }, context) => judgeReading(check, reading, context),
    grade: (check, { reading }) => gradeReading(check, reading) ?? check.severity,
    limits: ({ normal }) => rangeText(normal),
    bulk: null,
    measure: (check) => check,
  }),

  /** It is worked out from other readings each time that it is shown, and takes no confirm. */
  calculated: defineKind({
    fields: calculatedSchema,
    blank: { formula: [] },
    fault: measureFault,
    value: readingValue,
    text: ({ reading }) => reading,
    options: null,
    parse: 'calculated',
    judge: (check, { reading }) => judgeReading(check, reading),
    grade: (check, { reading }) => gradeReading(check, reading) ?? check.severity,
    limits: ({ normal }) => rangeText(normal),
    bulk: null,
    measure: (check) => check,
  }),

  choice: defineKind({
    fields: choiceSchema,
    blank: { options: [], expected: [] },
    fault(check) {
      const { options, secondOptions = options, expected } = check;
      if (secondOptions.length !== options.length) return 'second_option_count';
      const shown = options.map((each) => optionText({ ...check, inSecondLanguage: true }, each));
      if (new Set(shown).size < options.length) return 'repeated_option';
      return expected.every((each) => options.includes(each))
        ? undefined
        : 'expected_not_an_option';
    },
    value: z.strictObject({ choice: text(100) }),
    text: ({ choice }, _, check) => optionText(check, choice),
    options: ({ options }) => options.map((choice) => ({ choice })),
    parse: 'not_an_option',
    judge: ({ expected }, { choice }) =>
      expected.length === 0 || expected.includes(choice) ? undefined : 'unexpected',
    grade: ({ severity }) => severity,
    limits: (check) => check.expected.map((each) => optionText(check, each)).join(' / '),
    bulk: ({ expected: [choice, ...others] }) =>
      choice !== undefined && others.length === 0 ? { choice } : undefined,
    measure: null,
  }),

  text: defineKind({
    fields: NO_FIELDS,
    blank: {},
    fault: null,
    value: z.strictObject({ text: text(4000) }),
    text: (value) => value.text,
    options: null,
    parse: (typed) => ({ value: { text: typed.trim() } }),
    judge: null,
    grade: null,
    limits: null,
    bulk: null,
    measure: null,
  }),

  photo: defineKind({
    fields: NO_FIELDS,
    blank: {},
    fault: null,
    value: z.strictObject({ photo: sha256Hex }),
    text: (_, t) => t('term.photo'),
    options: null,
    parse: 'no_photo',
    judge: null,
    grade: null,
    limits: null,
    bulk: null,
    measure: null,
  }),
};

type Kinds = typeof CHECK_KINDS;
export type CheckKind = keyof Kinds;
/** A kind's name together with its own fields. */
export type KindFields = {
  [Name in CheckKind]: { kind: Name } & z.infer<Kinds[Name]['fields']>;
}[CheckKind];
/** The name of a field that some kind has. */
export type KindField = { [Name in CheckKind]: keyof z.infer<Kinds[Name]['fields']> }[CheckKind];
export type KindValue = z.infer<Kinds[CheckKind]['value']>;
type AnyRules = Kind<object, KindValue>;

export const KIND_NAMES = Object.keys(CHECK_KINDS) as CheckKind[];
export const KIND_FIELDS = [...new Set(KIND_NAMES.flatMap(fieldsOf))];

/** The compiler cannot pair a check with its rules: pass them only that check, and its values. */
export function rulesOf({ kind }: { kind: CheckKind }): AnyRules {
  return CHECK_KINDS[kind] as AnyRules;
}

export function fieldsOf(kind: CheckKind): KindField[] {
  return Object.keys(CHECK_KINDS[kind].fields.shape) as KindField[];
}

/** The rules of the first kind that stores such a value, for when its check is unknown. */
export function rulesOfValue(value: KindValue): AnyRules {
  const kind = KIND_NAMES.find((each) => CHECK_KINDS[each].valueKey in value);
  return rulesOf({ kind: kind ?? 'text' });
}

/**
 * The rules and fields to read a value by. If its check is unknown, or has changed its kind since,
 * a blank check stands in: no limits apply, but a Fail is still a Fail.
 */
export function rulesFor(check: KindFields | undefined, value: KindValue): [AnyRules, object] {
  if (check && rulesOf(check).valueKey in value) return [rulesOf(check), check];
  const rules = rulesOfValue(value);
  return [rules, rules.blank];
}
