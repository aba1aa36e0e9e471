import {
  exportChecklistCsv,
  exportChecklistXlsx,
  importSheet,
} from '../../../shared/import/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { readVersion } from '../checklists/versions.ts';
import { exportCsv, exportXlsx } from './export.ts';
import { importFile } from './import-file.ts';

const EXPORTS = [
  { endpoint: exportChecklistCsv, extension: 'csv', write: exportCsv },
  { endpoint: exportChecklistXlsx, extension: 'xlsx', write: exportXlsx },
];

/** RFC 8187 allows fewer characters than a URL does. */
function attachment(fileName: string): string {
  const encoded = encodeURIComponent(fileName).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename*=UTF-8''${encoded}`;
}

export const importRoutes: Route[] = [
  route(importSheet, ({ body, query }) => importFile(body, query)),

  ...EXPORTS.map(({ endpoint, extension, write }) =>
    route(endpoint, async ({ deps, params: { siteId, checklistId }, query }) => {
      const checklist = found(await readVersion(deps.db, siteId, checklistId, query.version));
      return new Response(await write(checklist), {
        headers: {
          'Content-Type': endpoint.response,
          'Content-Disposition': attachment(`${checklist.title}.${extension}`),
        },
      });
    }),
  ),
];
