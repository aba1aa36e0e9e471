import { Problem } from '../../../shared/api/problems.ts';
import { exportMapping, getKeptImport, listKeptImports } from '../../../shared/import/again/api.ts';
import { mappingFileText, savedMappingSchema } from '../../../shared/import/again/saved-mapping.ts';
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
import {
  exportOperatorsCsv,
  exportOperatorsXlsx,
  previewOperatorTable,
  saveOperatorTable,
} from '../../../shared/import/operators/api.ts';
import { toOperatorTable } from '../../../shared/import/operators/table.ts';
import { withSchedules } from '../../../shared/import/schedules/table.ts';
import { toTable } from '../../../shared/import/to-table.ts';
import { runningSchedules } from '../../../shared/schedules/schedule.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { readSite } from '../../core/sites/site.ts';
import { type Db, inSnapshot } from '../../platform/database.ts';
import { attachment, fileNameOf } from '../../platform/http/attachment.ts';
import { readVersion } from '../checklists/versions.ts';
import { readRegister } from '../equipment/read-register.ts';
import { operatorsOf } from '../operators/operators.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { machinesOf, toCsv, toXlsx } from './export.ts';
import { importFile, importOperatorFile, importRegisterFile } from './import-file.ts';
import { keptSamples, readKept } from './kept-imports.ts';
import { saveOperators, stepsOf } from './operator-table.ts';
import { publishWithEquipment, reviewOf } from './publish-together.ts';
import { previewTable, saveTable } from './register-table.ts';

const FORMATS = [
  {
    extension: 'csv',
    write: toCsv,
    ofChecklist: exportChecklistCsv,
    ofRegister: exportRegisterCsv,
    ofOperators: exportOperatorsCsv,
  },
  {
    extension: 'xlsx',
    write: toXlsx,
    ofChecklist: exportChecklistXlsx,
    ofRegister: exportRegisterXlsx,
    ofOperators: exportOperatorsXlsx,
  },
];

function exportRoutes({
  extension,
  write,
  ofChecklist,
  ofRegister,
  ofOperators,
}: (typeof FORMATS)[number]): Route[] {
  const file = async (name: string, table: string[][]): Promise<Response> =>
    new Response(await write(table), {
      headers: {
        'Content-Type': ofChecklist.response,
        'Content-Disposition': attachment(name),
      },
    });
  const ofSite = async (db: Db, siteId: string, stem: string): Promise<string> =>
    fileNameOf([stem, (await readSite(db, siteId)).name], extension);
  return [
    route(ofChecklist, async ({ deps, params: { siteId, checklistId }, query }) => {
      const checklist = found(await readVersion(deps.db, siteId, checklistId, query.version));
      const register = await inSnapshot(deps.db, (db) => readRegister(db, siteId));
      const table = toTable(checklist, machinesOf(register, checklist));
      const schedules = runningSchedules(await schedulesOf(deps.db, siteId), checklistId);
      // The title alone, since an import takes it from the file's name.
      return file(`${checklist.title}.${extension}`, withSchedules(table, schedules));
    }),
    route(ofRegister, async ({ deps, params }) => {
      const register = await inSnapshot(deps.db, (db) => readRegister(db, params.siteId));
      return file(await ofSite(deps.db, params.siteId, 'equipment'), toRegisterTable(register));
    }),
    route(ofOperators, async ({ deps, params }) =>
      file(
        await ofSite(deps.db, params.siteId, 'operators'),
        toOperatorTable(await operatorsOf(deps.db, params.siteId)),
      ),
    ),
  ];
}

export const importRoutes: Route[] = [
  route(importSheet, ({ body, query }) => importFile(body, query)),
  ...FORMATS.flatMap(exportRoutes),

  route(listKeptImports, ({ deps, params }) => keptSamples(deps.db, params.siteId)),
  route(getKeptImport, async ({ deps, params }) =>
    found(await readKept(deps.db, params.siteId, params.checklistId)),
  ),
  route(exportMapping, async ({ deps, params: { siteId, checklistId } }) => {
    const { mapping } = found(await readKept(deps.db, siteId, checklistId));
    const { title } = found(await readVersion(deps.db, siteId, checklistId));
    // Parsing puts the fields back in their order, which the database does not keep.
    return new Response(mappingFileText(savedMappingSchema.parse(mapping)), {
      headers: {
        'Content-Type': exportMapping.response,
        'Content-Disposition': attachment(fileNameOf([title], 'mapping.json')),
      },
    });
  }),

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

  route(previewOperatorTable, async ({ deps, params, body, query }) => {
    const table = await importOperatorFile(body, query);
    if (table.outcome === 'refused') return table;
    const changes = stepsOf(table, await operatorsOf(deps.db, params.siteId)).map(
      ({ after }) => after,
    );
    return { outcome: 'previewed' as const, changes, faults: table.faults, unused: table.unused };
  }),
  route(saveOperatorTable, async ({ deps, caller, params, body, query }) => {
    const table = await importOperatorFile(body, query);
    if (table.outcome === 'refused') throw new Problem('unreadable_file', table.message);
    return writeSite(deps, params.siteId, caller, async (write) => ({
      changes: await saveOperators(write, table),
    }));
  }),
];
