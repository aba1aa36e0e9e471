import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { equipmentIdSchema, equipmentSchema, MAX_ENTRIES } from '../equipment/equipment.ts';
import { uuid } from '../text.ts';

// An entry's id need not be a UUID, so it goes in a query or a body and never in a path.
const path = '/sites/{siteId}/equipment';
const id = equipmentIdSchema;
const many = { access: 'supervisor', maxBodyBytes: 5_000_000, response: done } as const;

/** `parentId` and `mergedInto` name entries that stand for themselves. */
export const listedEntrySchema = equipmentSchema.extend({
  points: z.int(),
  /** The checklists that ask any of its points. */
  checklistIds: z.array(z.string()),
});
export type ListedEntry = z.infer<typeof listedEntrySchema>;

export const listEquipment = endpoint({
  method: 'get',
  path,
  summary: 'List every place and machine, with those that were merged into others',
  access: 'viewer',
  response: z.array(listedEntrySchema),
});

export const EDITED_FIELDS = ['name', 'code', 'type', 'parentId'] as const;
const fields = equipmentSchema.pick({ name: true, code: true, type: true, parentId: true });

export const addEquipment = endpoint({
  method: 'post',
  path,
  summary: 'Add a place or a machine. Give an id of your own to make a retry safe.',
  access: 'supervisor',
  body: fields.extend({ id: uuid.optional() }),
  response: equipmentSchema,
});

/** Null is no value. */
const someFields = z.object({
  name: fields.shape.name.optional(),
  code: fields.shape.code.nullable(),
  type: fields.shape.type.nullable(),
  parentId: fields.shape.parentId.nullable(),
});

const editSchema = z.object({
  id,
  /** Fields that are left out stay as they are. */
  to: someFields,
  /** What the caller saw. If another has since changed one of these that is in `to`, all is refused. */
  from: someFields.optional(),
});
export type Edit = z.infer<typeof editSchema>;

export const editEquipment = endpoint({
  ...many,
  method: 'post',
  path: `${path}/edit`,
  summary: 'Rename, recode, retype or move entries, all or none',
  body: z.object({ edits: z.array(editSchema).min(1).max(MAX_ENTRIES) }),
});

const ids = z.array(id).min(1).max(MAX_ENTRIES);

export const removeEquipment = endpoint({
  ...many,
  method: 'post',
  path: `${path}/remove`,
  summary: 'Remove entries that no check names and that hold no others',
  body: z.object({ ids }),
});

export const removeTag = endpoint({
  method: 'post',
  path: `${path}/remove-tag`,
  summary: 'Take a tag off an entry',
  access: 'supervisor',
  body: z.object({ id, tag: equipmentSchema.shape.tags.unwrap().element }),
  response: done,
});

export const MAX_MERGED_AT_ONCE = 20;
const mergeSchema = z.object({ ids: ids.max(MAX_MERGED_AT_ONCE), intoId: id });
export type Merge = z.infer<typeof mergeSchema>;

export const mergeEquipment = endpoint({
  method: 'post',
  path: `${path}/merge`,
  summary: 'Merge entries into another that is the same machine',
  access: 'supervisor',
  body: mergeSchema,
  response: done,
});

export const unmergeEquipment = endpoint({
  method: 'post',
  path: `${path}/unmerge`,
  summary: 'Undo the merge of an entry',
  access: 'supervisor',
  body: z.object({ id }),
  response: done,
});

const mergedPointSchema = z.object({
  name: z.string(),
  unit: z.string(),
  /**
   * `joined` is made of several points. The rest say why one stays apart: no other has its name, or
   * those that do differ in their kind or unit, or one checklist has two alike.
   */
  outcome: z.enum(['joined', 'alone', 'kind', 'unit', 'twin']),
  /** The titles of those that ask it. */
  checklists: z.array(z.string()),
  limitsDiffer: z.boolean(),
  openFindings: z.int(),
});
export type MergedPoint = z.infer<typeof mergedPointSchema>;

export const previewEquipmentMerge = endpoint({
  method: 'post',
  path: `${path}/preview-merge`,
  summary: 'List the points that a merge would give, and change nothing',
  access: 'supervisor',
  body: mergeSchema,
  response: z.array(mergedPointSchema),
});
