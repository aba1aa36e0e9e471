import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { documentName, documentNamesSchema } from '../checklists/checklist.ts';
import { equipmentIdSchema, equipmentSchema } from '../equipment/equipment.ts';
import { documentSchema } from './document.ts';
import { DOCUMENT_LIMITS } from './limits.ts';

const path = '/sites/{siteId}/documents/{documentId}';

export const listDocuments = endpoint({
  method: 'get',
  path: '/sites/{siteId}/documents',
  summary: 'List the pictures and PDFs',
  access: 'viewer',
  response: z.array(documentSchema),
});

export const putDocumentFile = endpoint({
  method: 'put',
  path: `${path}/file`,
  summary:
    'Add a PDF, JPEG or PNG under an id of your own, or replace it with its next revision. Repeating this changes nothing',
  access: 'supervisor',
  /** Only a new document takes `title`. By default it is the file's name. */
  query: z.object({ fileName: documentName, title: documentName.optional() }),
  body: 'bytes',
  maxBodyBytes: DOCUMENT_LIMITS.fileBytes,
  response: documentSchema,
});

export const getDocumentFile = endpoint({
  method: 'get',
  path: `${path}/file`,
  summary: "Download a document's current revision",
  access: 'viewer',
  response: 'application/octet-stream',
});

/** What is left out stays as it is. */
const changeSchema = documentSchema.pick({ title: true, keepFirst: true, types: true }).partial();
export type DocumentChange = z.infer<typeof changeSchema>;

export const changeDocument = endpoint({
  method: 'post',
  path,
  summary: 'Retitle a document, or set the types of machine that it is on',
  access: 'supervisor',
  body: changeSchema,
  response: documentSchema,
});

export const removeDocument = endpoint({
  method: 'delete',
  path,
  summary: 'Remove a document from the server, its machines and tablets',
  access: 'supervisor',
  response: done,
});

const listingSchema = z.object({ title: z.string(), document: documentSchema.optional() });

const useSchema = listingSchema.extend({
  machines: z.array(equipmentSchema.pick({ id: true, name: true, code: true })),
  checklists: z.array(z.object({ id: z.string(), title: z.string() })),
});
export type DocumentUse = z.infer<typeof useSchema>;

export const listDocumentUses = endpoint({
  method: 'get',
  path: '/sites/{siteId}/documents/uses',
  summary: 'List the documents, and the names that wait for a file, with what they are on',
  access: 'viewer',
  response: z.array(useSchema),
});

/** One that is not the machine's own comes from its type, its place or its checks. */
const machineListingSchema = listingSchema.extend({ isOwn: z.boolean() });
export type MachineListing = z.infer<typeof machineListingSchema>;

export const listMachineDocuments = endpoint({
  method: 'get',
  path: '/sites/{siteId}/equipment/documents',
  summary: 'List the documents that show on an entry',
  access: 'viewer',
  query: z.object({ id: equipmentIdSchema }),
  response: z.array(machineListingSchema),
});

export const attachDocuments = endpoint({
  method: 'post',
  path: listMachineDocuments.path,
  summary: 'Put documents on entries or take them off, each by its title or file name',
  access: 'supervisor',
  body: z.object({
    ids: z.array(equipmentIdSchema).min(1).max(500),
    add: documentNamesSchema.optional(),
    remove: documentNamesSchema.optional(),
  }),
  response: done,
});

export const getDocumentPiece = endpoint({
  method: 'get',
  path: '/documents/{sha256}',
  summary: 'Get up to `length` bytes of a document, from `offset`; 404 once it has been replaced',
  access: 'tablet',
  query: z.object({
    offset: z.coerce.number().int().min(0).max(DOCUMENT_LIMITS.fileBytes),
    length: z.coerce.number().int().min(1).max(DOCUMENT_LIMITS.pieceBytes),
  }),
  response: 'application/octet-stream',
});
