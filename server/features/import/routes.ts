import { Problem } from '../../../shared/api/problems.ts';
import {
  exportChecklistCsv,
  exportChecklistXlsx,
  importSheet,
} from '../../../shared/import/api.ts';
import {
  exportRegisterCsv,
  exportRegisterXlsx,
  previewRegisterTable,
  publishTogether,
  reviewPublication,
  saveRegisterTable,
} from '../../../shared/import/equipment/api.ts';
import { toRegisterTable } from '../../../shared/import/equipment/register-table.ts';
import { toTable } from '../../../shared/import/to-table.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { inSnapshot } from '../../platform/database.ts';
import { readVersion } from '../checklists/versions.ts';
import { readRegister } from '../equipment/read-register.ts';
import { machinesOf, toCsv, toXlsx } from './export.ts';
import { importFile, importRegisterFile } from './import-file.ts';
import { publishWithEquipment, reviewOf } from './publish-together.ts';
import { previewTable, saveTable } from './register-table.ts';

const FORMATS = [
  {
    extension: 'csv',
    write: toCsv,
    ofChecklist: exportChecklistCsv,
    ofRegister: exportRegisterCsv,
  },
  {
    extension: 'xlsx',
    write: toXlsx,
    ofChecklist: exportChecklistXlsx,
    ofRegister: exportRegisterXlsx,
  },
];

/** RFC 8187 allows fewer characters than a URL does. */
function attachment(fileName: string): string {
  const encoded = encodeURIComponent(fileName).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename*=UTF-8''${encoded}`;
}

function exportRoutes({
  extension,
  write,
  ofChecklist,
  ofRegister,
}: (typeof FORMATS)[number]): Route[] {
  const file = async (name: string, table: string[][]): Promise<Response> =>
    new Response(await write(table), {
      headers: {
        'Content-Type': ofChecklist.response,
        'Content-Disposition': attachment(`${name}.${extension}`),
      },
    });
  return [
    route(ofChecklist, async ({ deps, params: { siteId, checklistId }, query }) => {
      const checklist = found(await readVersion(deps.db, siteId, checklistId, query.version));
      const register = await inSnapshot(deps.db, (db) => readRegister(db, siteId));
      return file(checklist.title, toTable(checklist, machinesOf(register, checklist)));
    }),
    route(ofRegister, async ({ deps, params }) => {
      const register = await inSnapshot(deps.db, (db) => readRegister(db, params.siteId));
      return file('equipment', toRegisterTable(register));
    }),
  ];
}

export const importRoutes: Route[] = [
  route(importSheet, ({ body, query }) => importFile(body, query)),
  ...FORMATS.flatMap(exportRoutes),

  route(publishTogether, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) => publishWithEquipment(write, body)),
  ),
  route(reviewPublication, ({ deps, params, body }) =>
    inSnapshot(deps.db, (db) => reviewOf(db, params.siteId, body, deps.newId)),
  ),

  route(previewRegisterTable, async ({ deps, params, body, query }) => {
    const table = await importRegisterFile(body, query);
    if (table.outcome === 'refused') return table;
    const { preview } = await inSnapshot(deps.db, (db) =>
      previewTable(db, params.siteId, table, deps.newId),
    );
    return preview;
  }),
  route(saveRegisterTable, async ({ deps, caller, params, body, query }) => {
    const table = await importRegisterFile(body, query);
    if (table.outcome === 'refused') throw new Problem('unreadable_file', table.message);
    return writeSite(deps, params.siteId, caller, async (write) => ({
      changes: await saveTable(write, table, query.digest),
    }));
  }),
];
