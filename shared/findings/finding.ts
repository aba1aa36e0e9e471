import * as z from 'zod';
import { creditsSchema } from '../answers/answer.ts';
import { criticalAdviceSchema } from '../checklists/critical.ts';
import { valueSchema } from '../checklists/value.ts';
import { replacementSchema, useSchema } from '../checks/meter.ts';
import { rangeSchema } from '../checks/range.ts';
import { abnormalitySchema, type Grade } from '../checks/rules.ts';
import { equipmentIdSchema } from '../equipment/equipment.ts';
import { type Stamp, stampSchema } from '../sync/stamp.ts';
import { filledText, text, uuid } from '../text.ts';

/** In rising order. */
export const SEVERITIES = ['low', 'medium', 'high'] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export function isMoreSevere(a: Severity, b: Severity): boolean {
  return SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b);
}

/** The severity of the finding that an answer of this grade opens. */
export function severityOf(grade: Grade = 'medium'): Severity {
  return grade === 'critical' ? 'high' : grade;
}

/** Enough to create the finding, so that no request depends on another having arrived. */
export const findingRefSchema = z.object({
  /** The id of the request that opened it, or of any answer that has joined it. */
  id: uuid,
  title: filledText(600),
  place: text(300).optional(),
  severity: severitySchema,
  check: z.object({ checklistId: uuid, checkId: uuid }).optional(),
  /** What it was reported on, by hand. A finding on a check is on that check's equipment. */
  equipmentId: equipmentIdSchema.optional(),
});
export type FindingRef = z.infer<typeof findingRefSchema>;

const remarks = {
  stamp: stampSchema,
  note: z.string().optional(),
  photos: z.array(z.string()).optional(),
};

/** An abnormal answer. */
export const sightingSchema = z.object({
  ...remarks,
  kind: z.literal('sighting'),
  /** For a derived check, or a rate found later. Its stamp is its last input's, which may bear on other findings too. */
  id: z.string().optional(),
  roundId: z.string(),
  observedAtMs: z.number(),
  value: valueSchema,
  abnormal: abnormalitySchema,
  unit: z.string().optional(),
  normal: rangeSchema.optional(),
  /** For a meter: its use, and the limits on that. */
  use: useSchema.optional(),
  perDay: rangeSchema.optional(),
  /** Set on a critical answer: what its operator was told, and a reading's critical limits. */
  critical: criticalAdviceSchema.extend({ limits: rangeSchema.optional() }).optional(),
  /** Which of its parts an earlier answer made (A1). */
  credits: creditsSchema.optional(),
  decimals: z.int().optional(),
  /** How far a reading is past its limit; 0 for any other answer. */
  excess: z.number(),
});
export type Sighting = z.infer<typeof sightingSchema>;

/** An abnormal answer was replaced by another value. */
const correctionSchema = z.object({
  ...remarks,
  kind: z.literal('correction'),
  roundId: z.string(),
  from: valueSchema,
  to: valueSchema,
  /** Why this does not put the fault right: the new answer is abnormal too, or nothing was seen. */
  leaves: z.enum(['abnormal', 'unobserved']).optional(),
  /** The reading was right, and is a new meter's. */
  replaced: replacementSchema.optional(),
  unit: z.string().optional(),
});
export type Correction = z.infer<typeof correctionSchema>;

/** The job that another system has for a finding. */
const workOrderSchema = z.object({ number: z.string(), url: z.string().optional() });
export type WorkOrder = z.infer<typeof workOrderSchema>;

/** The actions that plan a finding's repair. 0.1.0 has no words for them. */
export const WORK_ACTIONS = ['set_due', 'link', 'send'] as const;

/** What a person did about a finding. */
const actionSchema = z.object({
  ...remarks,
  kind: z.enum([
    'report',
    'comment',
    'rate',
    'assign',
    'acknowledge',
    'close',
    'reopen',
    ...WORK_ACTIONS,
  ]),
  severity: severitySchema.optional(),
  assignee: z.string().nullable().optional(),
  due: z.string().optional(),
  workOrder: workOrderSchema.optional(),
  /** A close that did not apply, because there is evidence that its author had not seen. */
  overtaken: z.boolean().optional(),
});
export type Action = z.infer<typeof actionSchema>;

/** What tells an entry from the others of its kind. */
export function entryId({ id, stamp }: { id?: string; stamp: Stamp }): string {
  return id ?? stamp.requestId;
}

export const findingEntrySchema = z.union([sightingSchema, correctionSchema, actionSchema]);
export type FindingEntry = z.infer<typeof findingEntrySchema>;

/** Why a finding needs telling: it is new, or one of three ways in which it is worse. */
export const CAUSES = ['opened', 'reading', 'severity', 'reopened'] as const;
export type Cause = (typeof CAUSES)[number];

/** The last time that a finding was put before the supervisors. */
const raisedSchema = z.object({
  requestId: z.string(),
  /** When the server received that request. */
  atMs: z.number(),
  /** When the finding began to wait. Raising it again before anyone has seen it does not move this. */
  sinceMs: z.number(),
  /** The last few pieces of evidence since then. Whoever saw one of them also saw this. */
  laterIds: z.array(z.string()).optional(),
  /** A close, applied or not, is among what waits to be seen. */
  hasClose: z.boolean().optional(),
});

/** The closed finding on the same point, whose fault has come back. */
const repeatSchema = z.object({
  id: z.string(),
  severity: severitySchema,
  closed: actionSchema,
  /** How many times the fault has come back: 1 for the first repeat. */
  count: z.int(),
});
export type Repeat = z.infer<typeof repeatSchema>;

/** Its size is bounded, however long it stays open. The server keeps every entry beside it. */
export const findingSchema = findingRefSchema.extend({
  opened: stampSchema,
  closed: actionSchema.optional(),
  /** Its owner. */
  assignee: z.string().optional(),
  /** When its owner was removed from the site. It is set until the finding is assigned again. */
  ownerLeftAtMs: z.number().optional(),
  /** The last day for closing it, as YYYY-MM-DD in the site's zone. */
  due: z.string().optional(),
  /** When that day ended. It is set once the server has seen it end, until the date is changed. */
  overdueSinceMs: z.number().optional(),
  workOrder: workOrderSchema.optional(),
  /** Set until a supervisor has seen it as it now is, even if it is closed meanwhile. */
  attention: z.enum(['new', 'worsened', 'commented']).optional(),
  /** Absent if only supervisors have touched it, or if it was last raised under 0.1.0. */
  raised: raisedSchema.optional(),
  /** The first supervisor to act on it since it was last raised, and when. */
  seen: stampSchema.optional(),
  /** A supervisor's last comment, raise of severity or reopening. No close applies without sight of it. */
  lastDirection: stampSchema.optional(),
  /** A supervisor's last comment or reopening, for operators to read. */
  lastWord: actionSchema.optional(),
  /** The last close that did not apply, until one does. */
  keptOpen: actionSchema.optional(),
  repeats: repeatSchema.optional(),
  /** Set while its latest sighting is one that a normal answer has replaced. */
  corrected: correctionSchema.optional(),
  timesSeen: z.int(),
  /** The latest few, oldest first. */
  sightings: z.array(sightingSchema),
  actions: z.array(actionSchema),
  /** The last evidence to arrive, and the latest time at which the fault was said to be there. */
  lastEvidence: z.object({ requestId: z.string(), atMs: z.number() }).optional(),
  /** The sightings that a later one must exceed to count as worse. */
  levels: z.array(
    sightingSchema
      .pick({ abnormal: true, excess: true, unit: true })
      .extend({ requestId: z.string() }),
  ),
});
export type Finding = z.infer<typeof findingSchema>;

/** Set while the last that was seen of an open finding is critical, and has not been corrected. */
export function criticalIn({ sightings, corrected, closed }: Finding): Sighting['critical'] {
  return closed || corrected ? undefined : sightings.at(-1)?.critical;
}

export function isOverdue({ overdueSinceMs, closed }: Finding): boolean {
  return !closed && overdueSinceMs !== undefined;
}

/** What a finding's badges say. */
export interface Urgency extends Pick<Finding, 'severity' | 'attention'> {
  critical?: boolean;
  corrected?: boolean;
}

export function urgencyOf(finding: Finding): Urgency {
  const { severity, raised, corrected } = finding;
  // A close has a badge of its own.
  const isClose = finding.attention === 'commented' && raised?.hasClose;
  const attention = isClose ? undefined : finding.attention;
  return { severity, attention, critical: !!criticalIn(finding), corrected: !!corrected };
}

export function findingRef(finding: Finding): FindingRef {
  const { id, title, place, severity, check, equipmentId } = finding;
  return { id, title, place, severity, check, equipmentId };
}

interface AsSeen {
  finding: FindingRef;
  evidenceId: string;
  directionId: string | null;
}

/** The start of an action's body: the finding, and how much of it the person who acts has seen. */
export function findingAsSeen(finding: Finding): AsSeen {
  const { requestId } = finding.lastEvidence ?? finding.opened;
  const directionId = finding.lastDirection?.requestId ?? null;
  return { finding: findingRef(finding), evidenceId: requestId, directionId };
}
