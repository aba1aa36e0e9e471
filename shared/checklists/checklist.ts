import * as z from 'zod';
import { CHECK_KINDS, type CheckKind, KIND_NAMES, type KindFields } from '../checks/kinds.ts';
import type { Shown } from '../checks/rules.ts';
import { filledText, text, timeOfDay, uuid } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';

export const MAX_CHECKS = 2000;
/** Of a section's or a check's texts, in either language. */
export const MAX_LENGTHS = {
  title: 300,
  label: 500,
  part: 60,
  location: 200,
  instructions: 2000,
  criticalInstruction: 300,
  callNumber: 60,
  equipmentCode: 60,
};

/** When a check or a section applies. Every part that is given must hold. */
export const conditionSchema = z.object({
  /** Spans of site time; `to` is excluded and may wrap. `isTimely` says which rounds they mean. */
  hours: z
    .array(z.object({ from: timeOfDay, to: timeOfDay }))
    .min(1)
    .max(24)
    .optional(),
  /** 1 is Monday. */
  weekdays: z.array(z.int().min(1).max(7)).min(1).max(7).optional(),
  /** Another check has one of these answers: `ok`, `fail` or one of its options. */
  answer: z.object({ checkId: uuid, isOneOf: z.array(text(100)).min(1).max(30) }).optional(),
});
export type Condition = z.infer<typeof conditionSchema>;

export const MAX_DOCUMENTS = 20;
export const MAX_DOCUMENT_NAME = 200;
export const documentName = filledText(MAX_DOCUMENT_NAME);
export const documentNamesSchema = z.array(documentName).min(1).max(MAX_DOCUMENTS);

/** Shown after a critical answer. `adviceFor` says whose applies. */
export const adviceSchema = z.object({
  criticalInstruction: filledText(MAX_LENGTHS.criticalInstruction).optional(),
  secondCriticalInstruction: filledText(MAX_LENGTHS.criticalInstruction).optional(),
  callNumber: filledText(MAX_LENGTHS.callNumber).optional(),
});
export type Advice = z.infer<typeof adviceSchema>;

const guidance = {
  instructions: text(MAX_LENGTHS.instructions).optional(),
  secondInstructions: filledText(MAX_LENGTHS.instructions).optional(),
  /** Pictures and PDFs, each by its title or its file's name. The file may come later. */
  documents: documentNamesSchema.optional(),
  appliesWhen: conditionSchema.optional(),
  /** What the operator is asked for after an abnormal answer. */
  whenAbnormal: z.object({ note: z.boolean(), photo: z.boolean() }).optional(),
  ...adviceSchema.shape,
};

const checkBase = z.object({
  id: uuid,
  label: filledText(MAX_LENGTHS.label),
  /** Neighbours with one label and a part each ("Auto", "Hz"; "A", "B", "C") share a row. */
  part: filledText(MAX_LENGTHS.part).optional(),
  location: text(MAX_LENGTHS.location).optional(),
  /** The machine that it is on. Without one, its section stands for the machine. */
  equipmentCode: filledText(MAX_LENGTHS.equipmentCode).optional(),
  secondLabel: filledText(MAX_LENGTHS.label).optional(),
  secondPart: filledText(MAX_LENGTHS.part).optional(),
  secondLocation: filledText(MAX_LENGTHS.location).optional(),
  ...guidance,
});

export type Check = z.infer<typeof checkBase> & KindFields & Shown;
export type CheckOf<Kind extends CheckKind> = Extract<Check, { kind: Kind }>;

const schemasByKind: z.ZodObject[] = KIND_NAMES.map((kind) =>
  checkBase.extend({ kind: z.literal(kind), ...CHECK_KINDS[kind].fields.shape }),
);
// Zod infers no union from a list that is built at run time.
const anyKind: z.ZodType = z.discriminatedUnion('kind', schemasByKind as [z.ZodObject]);
export const checkSchema = anyKind as z.ZodType<Check, Check>;

export const sectionSchema = z.object({
  id: uuid,
  title: filledText(MAX_LENGTHS.title),
  secondTitle: filledText(MAX_LENGTHS.title).optional(),
  ...guidance,
  checks: z.array(checkSchema).min(1).max(MAX_CHECKS),
});
export type Section = z.infer<typeof sectionSchema>;

/** What a supervisor writes. Publishing it makes a version, which never changes. */
export const checklistContentSchema = z.object({
  title: filledText(200),
  /** The language of every field named `second…`. Operators who use it see those texts. */
  secondLanguage: z.enum(LANGUAGES).optional(),
  secondTitle: filledText(200).optional(),
  /** Lets operators mark the rest of a section as expected. */
  allowBulk: z.boolean().optional(),
  ...adviceSchema.shape,
  sections: z.array(sectionSchema).min(1).max(MAX_CHECKS),
});
export type ChecklistContent = z.infer<typeof checklistContentSchema>;

export const checklistVersionSchema = checklistContentSchema.extend({
  id: uuid,
  version: z.int().min(1),
  /** Tells this version from another that got its number after a restore (R3). */
  digest: z.string(),
  publishedAtMs: z.number(),
  /** Its first number, if a tablet gave it back after another version had taken that. */
  publishedAs: z.int().optional(),
  /** It was taken in on an admin's word at this time. Earlier work on it is marked (R5). */
  unprovedUntilMs: z.number().optional(),
});
export type ChecklistVersion = z.infer<typeof checklistVersionSchema>;

/** All but what publishing adds, so that no field of the content is lost by editing. */
export function contentOf(checklist: ChecklistVersion): ChecklistContent {
  const { id, version, digest, publishedAtMs, publishedAs, unprovedUntilMs, ...content } =
    checklist;
  return content;
}

export function checksOf(checklist: Pick<ChecklistContent, 'sections'>): Check[] {
  return checklist.sections.flatMap((section) => section.checks);
}

export function checkName(check: Pick<Check, 'label' | 'part'>): string {
  return check.part ? `${check.label} · ${check.part}` : check.label;
}
