import * as z from 'zod';
import {
  checklistContentSchema,
  checkSchema,
  conditionSchema,
  sectionSchema,
} from '../../checklists/checklist.ts';
import { slotSchema } from '../../checklists/formulas/slots.ts';
import { TEXT_PAIRS } from '../../checklists/localise.ts';
import { formulaSchema } from '../../checks/formula.ts';
import { rangeSchema } from '../../checks/range.ts';
import { timeOfDay, uuid } from '../../text.ts';
import { machineSchema } from '../equipment/row.ts';
import { tableSchedulesSchema } from '../schedules/cells.ts';
import { sourceSchema } from '../sheet.ts';

export const rowRoleSchema = z.enum([
  'check',
  'section',
  'title',
  'header',
  /** Round times across the top, or one line of an hourly log. */
  'times',
  /** Kept as the instructions of a section or a check. */
  'instruction',
  /** Space for remarks, or a remark about the paper form. */
  'comment',
  'signature',
  'schedule',
  /** One option of a choice, on a row of its own. */
  'options',
  /** The mapping says nothing of it. */
  'unused',
  /** Nothing came of it, and a question says so. */
  'question',
]);
export type RowRole = z.infer<typeof rowRoleSchema>;

export const sourceRowSchema = sourceSchema.extend({
  cells: z.array(z.string()),
  role: rowRoleSchema,
});
export type SourceRow = z.infer<typeof sourceRowSchema>;

export const questionCodeSchema = z.enum([
  /** "(23psi)": a target, a minimum or a maximum? */
  'lone-number',
  /** "<CWP + 10", "±10%" */
  'relative-limit',
  'min-above-max',
  /** "1,500": one and a half, or fifteen hundred? */
  'unclear-number',
  /** Several limits, an alarm point, or a unit other than the reading's. */
  'unclear-limit',
  /** A figure in another cell, beside limits that have one end. Those are kept. */
  'second-limit',
  /** A cell's formula was saved without its result. */
  'no-value',
  /** The spreadsheet works its answer out from other checks. Drafted as a reading that is typed. */
  'worked-out',
  /** A choice with no good answer given. */
  'no-expected',
  /** "Only on the 20:00 round" */
  'only-sometimes',
  /** Removed from the draft, unless the supervisor keeps it. */
  'password',
  'unclear-kind',
  /** Drafted as a status check, but it may be a remark. */
  'unclear-row',
  'unread-cell',
  /** `params.text` has the headers of the columns that were left out. */
  'unread-column',
  /** A worksheet with no checks in it; `params.text` is its name. */
  'unread-sheet',
  /** Not read; `params.text` is its name. */
  'hidden-sheet',
  /** Read, since a filter hides rows too. */
  'hidden-row',
  'text-cut',
  /** A copied row brought its Id along. None of those rows is given it. */
  'repeated-id',
  /** A choice's second texts do not fit its options, and are left out. */
  'second-options',
  /** A cell of a schedule made no sense, so that schedule is left out. */
  'unread-schedule',
  /** The checks of one checklist are given different schedules. */
  'mixed-schedules',
  'formula-unread',
  /** No reading in its section has this name. */
  'formula-name',
  /** Several have. */
  'formula-ambiguous',
  'formula-number',
  'formula-loop',
  'formula-zero',
  'formula-too-big',
  'formula-timed',
  /** "5.01235E+12", "02-Jan": a spreadsheet took a code for a number or a date. It is left out. */
  'spoiled-code',
  /** A machine's code, name, type, place or tags are over their limit, and are left out. */
  'too-much',
  /** Two rows give one code different names, types or places. The first stands. */
  'equipment-differs',
  /** An XLSForm's question has a type that no check has, and is drafted as text. */
  'form-type',
  'form-left-out',
  /** Drafted once. */
  'form-repeat',
  'form-constraint',
  'form-condition',
  /** A default, a filter, a picture or the like. The check is drafted without it. */
  'form-setting',
  'form-language',
]);
export type QuestionCode = z.infer<typeof questionCodeSchema>;

/** A way that sets limits also makes its check a reading, in this unit if one is given. */
const unit = z.string().optional();

const singleWaySchema = z.discriminatedUnion('name', [
  /** Keeps the draft as it is, as not settling does. */
  z.object({ name: z.literal('leave') }),
  z.object({
    name: z.enum([
      'as-min',
      'as-max',
      'swapped',
      'as-read',
      'or-as-read',
      'as-written',
      'opposite',
    ]),
    normal: rangeSchema,
    unit,
  }),
  z.object({ name: z.literal('as-critical'), critical: rangeSchema, unit }),
  /** Offered with an empty range, for the supervisor to fill in. */
  z.object({
    name: z.literal('own-limits'),
    normal: rangeSchema,
    unit,
    isCritical: z.boolean().optional(),
  }),
  /** `normal` is empty until she gives the tolerance. */
  z.object({ name: z.literal('own-target'), target: z.number(), normal: rangeSchema, unit }),
  /** She ticks the good answers. Unless the check is a choice already, she types the options too. */
  z.object({
    name: z.literal('own-choice'),
    options: z.array(z.string()),
    expected: z.array(z.string()),
  }),
  z.object({ name: z.literal('as-instructions'), text: z.string() }),
  z.object({ name: z.literal('expect'), option: z.string() }),
  z.object({ name: z.literal('only-then'), appliesWhen: conditionSchema }),
  z.object({
    name: z.literal('keep-password'),
    field: z.enum(TEXT_PAIRS.flat()),
    text: z.string(),
  }),
  z.object({ name: z.literal('as-kind'), kind: z.enum(['status', 'reading', 'text', 'photo']) }),
  z.object({ name: z.literal('keep-code'), code: z.string() }),
  z.object({
    name: z.literal('as-formula'),
    slot: slotSchema,
    formula: formulaSchema,
    text: z.string(),
  }),
  /** The check is a section's title, for the checks after it. */
  z.object({ name: z.literal('as-heading') }),
  z.object({ name: z.literal('remove') }),
]);

/** One way to settle a question. It carries the change that it makes. */
export const waySchema = z.discriminatedUnion('name', [
  ...singleWaySchema.options,
  /** The `parts` of a question are settled one by one, each by its id. */
  z.object({ name: z.literal('own-each'), ways: z.record(z.string(), singleWaySchema) }),
]);
export type SingleWay = z.infer<typeof singleWaySchema>;
export type Way = z.infer<typeof waySchema>;

const singleQuestionSchema = z.object({
  /** The same each time that the file is read. See `nameQuestions`. */
  id: z.string(),
  code: questionCodeSchema,
  source: sourceSchema,
  /** `subject` names the check or section; `text` quotes what is in doubt, never a password. */
  params: z.object({ subject: z.string(), text: z.string() }),
  checkIds: z.array(uuid),
  /** Set when the question is about a section itself. */
  sectionId: uuid.optional(),
  /** The last is always `leave`. */
  ways: z.array(waySchema).min(1),
});
export const questionSchema = singleQuestionSchema.extend({
  /** Where it stands for several that read the same: those, each with its section's title. Its source is that of the first. */
  parts: z.array(singleQuestionSchema.extend({ section: z.string() })).optional(),
});
export type Question = z.infer<typeof questionSchema>;

/** A question, before it is tied to a row and to checks. */
export interface Doubt {
  code: QuestionCode;
  text: string;
  ways: Way[];
}

export const draftCheckSchema = checkSchema.and(z.object({ source: sourceSchema }));
export type DraftCheck = z.infer<typeof draftCheckSchema>;

export const draftSectionSchema = sectionSchema.extend({
  source: sourceSchema,
  checks: z.array(draftCheckSchema).min(1),
});
export type DraftSection = z.infer<typeof draftSectionSchema>;

/** What an import gives: a checklist that holds no guess, and what is still to be asked. */
export const draftSchema = checklistContentSchema.extend({
  /** None, if the mapping gives no checks. */
  sections: z.array(draftSectionSchema),
  /** Every filled row, cut to a size fit for showing. A hidden sheet has only its first. */
  rows: z.array(sourceRowSchema),
  /** Sorted; offered as the schedule. */
  roundTimes: z.array(timeOfDay),
  /** What every check says under Frequency, if that is daily or more often. Offered likewise. */
  frequency: z.string().optional(),
  /** Saved with the checklist. */
  schedules: tableSchedulesSchema.optional(),
  questions: z.array(questionSchema),
  /** The machines that the table gives codes to, if any. They go to the register on publishing. */
  equipment: z.array(machineSchema).optional(),
});
export type Draft = z.infer<typeof draftSchema>;

/** The way chosen for each question, by the question's id. */
export const settlementsSchema = z.record(z.string(), waySchema);
export type Settlements = z.infer<typeof settlementsSchema>;
