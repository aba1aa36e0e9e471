import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { heardOfSchema } from '../protocol/given-back.ts';
import { MAX_NEEDS } from '../protocol/needs.ts';
import { filledText, text } from '../text.ts';

/** What a restore took away, as far as the database that it replaced could still tell. */
export const lossSchema = z.object({
  tabletRequests: z.int(),
  consoleChanges: z.int(),
  /** The first of those changes. */
  toRedo: z.array(
    z.object({
      type: z.string(),
      atMs: z.number(),
      byName: z.string(),
      about: z.string(),
      /** By language: what the audit trail said of it. */
      detail: z.record(z.string(), z.string()).optional(),
      /** What it changed. If a tablet gives that back as it was then or later, it needs no redoing. */
      subject: z.string().optional(),
    }),
  ),
});
export type Loss = z.infer<typeof lossSchema>;

/** One person's requests about one thing. */
export const lostWorkSchema = heardOfSchema.omit({ requestIds: true }).extend({
  /** `file`: a tablet's file was loaded while these had to wait, and must be loaded again. */
  type: z.enum([...heardOfSchema.shape.type.options, 'task', 'file']),
  /** Only another tablet tells of them, so there may be more. */
  atLeast: z.boolean().optional(),
});
export type LostWork = z.infer<typeof lostWorkSchema>;

export const recoverySchema = z.object({
  /** Null where only the tablets noticed: a failover, or a restore made outside ShiftCheck. */
  restore: z
    .object({
      atMs: z.number(),
      /** The time that the backup reaches. */
      backupAtMs: z.number(),
      /** It was to undo what came after this time. */
      wentBackToMs: z.number().optional(),
      /** With that of any earlier restore whose notice still stood. */
      loss: lossSchema.nullable(),
      /** Access that had been taken away since the backup, and stays so. */
      carriedOver: z.array(z.object({ change: z.string(), name: z.string() })),
    })
    .nullable(),
  /** Requests that had a receipt before, and have one again; those that are now rejected apart. */
  recovered: z.int(),
  rejected: z.int(),
  /** How many are known to have had a receipt and have none now, and the first of them, with faults ahead. */
  missing: z.int(),
  stillMissing: z.array(lostWorkSchema.extend({ count: z.int() })),
  /** The operators, checklists, schedules and outages that tablets have given back. */
  returned: z.array(
    z.object({
      type: z.enum(['operator', 'checklist', 'schedule', 'outage', 'document']),
      id: z.string(),
      title: z.string(),
      version: z.int().optional(),
      /** An operator yet to be enabled, a version that is not in use, or a document with no file. */
      needsLook: z.boolean(),
      versionInUse: z.int().optional(),
    }),
  ),
  /** Entries of the register, which may be too many to list. */
  equipmentReturned: z.int(),
  tablets: z.array(z.object({ id: z.string(), name: z.string(), reported: z.boolean() })),
});
export type Recovery = z.infer<typeof recoverySchema>;

export const getRecovery = endpoint({
  method: 'get',
  path: '/sites/{siteId}/recovery',
  summary: 'Say how the site is healing after a restore or a failover; null if there was none',
  access: 'viewer',
  response: recoverySchema.nullable(),
});

export const closeRecovery = endpoint({
  method: 'post',
  path: '/sites/{siteId}/recovery/close',
  summary: 'Record that what had to be redone has been, and put the notice away',
  access: 'supervisor',
  response: done,
});

export const needSchema = z.object({
  key: z.string(),
  type: z.enum([
    'tablet',
    'operator',
    'checklistVersion',
    'checklist',
    'schedule',
    'outage',
    'document',
    'equipment',
    'kind',
  ]),
  /** What it is called or, where no tablet has given it back, some of the work that waits for it. */
  title: z.string(),
  /** A tablet has given it back, with no seal that this server can check. */
  offered: z.boolean(),
  version: z.int().optional(),
  publishedAtMs: z.number().optional(),
  /** The site has another operator or checklist of this name. */
  hasNamesake: z.boolean().optional(),
  tabletName: z.string(),
  sinceMs: z.number(),
  /** An admin has refused it, so work that names it is rejected. */
  refused: z.boolean(),
});
export type Need = z.infer<typeof needSchema>;

export const listNeeds = endpoint({
  method: 'get',
  path: '/sites/{siteId}/needs',
  summary: "List what tablets' work is waiting for",
  access: 'viewer',
  response: z.array(needSchema),
});

const decided = z.object({
  key: text(200),
  /** For an operator whom no tablet has given back. */
  name: filledText(100).optional(),
});

export const admitNeeds = endpoint({
  method: 'post',
  path: '/sites/{siteId}/needs/admit',
  summary: 'Take in what cannot be proved. The work that names it is then applied, and marked',
  access: 'admin',
  body: z.object({ needs: z.array(decided).min(1).max(MAX_NEEDS) }),
  response: done,
});

export const refuseNeeds = endpoint({
  method: 'post',
  path: '/sites/{siteId}/needs/refuse',
  summary: 'Refuse what cannot be proved. The work that names it is then rejected, and kept whole',
  access: 'admin',
  body: z.object({ keys: z.array(decided.shape.key).min(1).max(MAX_NEEDS) }),
  response: done,
});
