import {
  changeDocument,
  getDocumentFile,
  getDocumentPiece,
  listDocuments,
  listDocumentUses,
  listMachineDocuments,
  putDocumentFile,
} from '../../../shared/documents/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { inSnapshot } from '../../platform/database.ts';
import { noRoom } from '../../platform/http/try-later.ts';
import { readPiece } from './blocks.ts';
import { change } from './change.ts';
import { download } from './download.ts';
import { documentsOf } from './store.ts';
import { putFile } from './upload.ts';
import { listingsOn, usesIn } from './uses.ts';

export const documentRoutes: Route[] = [
  route(listDocuments, ({ deps, params }) => documentsOf(deps.db, params.siteId)),
  route(listDocumentUses, ({ deps, params }) =>
    inSnapshot(deps.db, (db) => usesIn(db, params.siteId)),
  ),
  route(listMachineDocuments, ({ deps, params, query }) =>
    inSnapshot(deps.db, (db) => listingsOn(db, params.siteId, query.id)),
  ),

  route(putDocumentFile, async ({ deps, caller, params, query, body: bytes }) => {
    // The last of the disk is kept for signing in, and a file would use it up.
    if (await deps.room.isFull()) throw noRoom();
    return writeSite(deps, params.siteId, caller, (write) =>
      putFile(write, params.documentId, { ...query, bytes }),
    );
  }),

  route(changeDocument, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) => change(write, params.documentId, body)),
  ),

  route(getDocumentFile, async ({ deps, params: { siteId, documentId } }) => {
    const documents = await documentsOf(deps.db, siteId);
    const { file } = found(documents.find(({ id, lost }) => id === documentId && !lost));
    return download(deps.db, siteId, file);
  }),

  route(getDocumentPiece, async ({ deps, caller, params, query }) => {
    const piece = found(await readPiece(deps.db, caller.siteId, params.sha256, query));
    return new Response(piece, { headers: { 'Content-Type': getDocumentPiece.response } });
  }),
];
