import { Problem } from '../../../shared/api/problems.ts';
import {
  fetchPhoto,
  getPhoto,
  loadPhoto,
  sendPhoto,
  sendPhotoPart,
} from '../../../shared/photos/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { advanceCursor } from '../../core/sync/cursor.ts';
import { addPart } from './parts.ts';
import { readPhoto, storePhoto } from './photos.ts';

export const photoRoutes: Route[] = [
  route(sendPhoto, ({ deps, caller, params: { sha256 }, query, body }) =>
    writeSite(deps, caller.siteId, caller, async (write) => {
      await storePhoto(write, sha256, body);
      return { sha256, cursor: query.cursor && (await advanceCursor(write, query.cursor)) };
    }),
  ),

  route(sendPhotoPart, async ({ deps, caller, params: { sha256 }, query, body }) => {
    const { offset, total, cursor } = query;
    const result = await writeSite(deps, caller.siteId, caller, async (write) => {
      const received = await addPart(write, { sha256, offset, total, bytes: body });
      if (received instanceof Problem) return received;
      if (received < total) return { sha256, received };
      return { sha256, received, cursor: cursor && (await advanceCursor(write, cursor)) };
    });
    if (result instanceof Problem) throw result;
    return result;
  }),

  route(loadPhoto, async ({ deps, caller, params, body }) => {
    await writeSite(deps, params.siteId, caller, (write) => storePhoto(write, params.sha256, body));
    return {};
  }),

  route(getPhoto, async ({ deps, params }) => {
    const jpeg = found(await readPhoto(deps.db, params.siteId, params.sha256));
    // With a fixed type and the app's nosniff header, no upload can run as a page.
    const headers = {
      'Content-Type': 'image/jpeg',
      'Cache-Control': 'private, max-age=31536000, immutable',
    };
    return new Response(jpeg, { headers });
  }),

  route(fetchPhoto, async ({ deps, caller, params }) => {
    const jpeg = found(await readPhoto(deps.db, caller.siteId, params.sha256));
    return new Response(jpeg, { headers: { 'Content-Type': fetchPhoto.response } });
  }),
];
