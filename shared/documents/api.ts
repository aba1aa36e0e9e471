import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { documentName } from '../checklists/checklist.ts';
import { documentSchema, holdersSchema } from './document.ts';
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

/** It says what to add and take away, so that two supervisors do not undo each other. */
const changeSchema = z.object({
  title: documentName.optional(),
  keepFirst: z.boolean().optional(),
  putOn: holdersSchema.partial().optional(),
  takeOff: holdersSchema.partial().optional(),
});
export type DocumentChange = z.infer<typeof changeSchema>;

export const changeDocument = endpoint({
  method: 'post',
  path,
  summary: 'Retitle a document, or put it on or take it off machines and types of machine',
  access: 'supervisor',
  body: changeSchema,
  response: documentSchema,
});

export const removeDocument = endpoint({
  method: 'delete',
  path,
  summary: 'Remove a document, from the server and from tablets',
  access: 'supervisor',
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
