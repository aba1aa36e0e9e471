import type { Endpoint } from '../../../shared/api/endpoint.ts';
import {
  exportAnswers,
  exportAudit,
  exportAuditKey,
  exportCompliance,
  exportFindings,
  exportFindingsSheet,
  exportLogbook,
  exportLogSheet,
  exportOrderSheet,
  exportRound,
  exportTrail,
  getAuditKey,
  getCompliance,
  listTrail,
} from '../../../shared/records/api.ts';
import { type Call, type Route, route } from '../../core/api/route.ts';
import { answersCsv } from './answers-csv.ts';
import { auditZip } from './audit/audit-zip.ts';
import { auditKey } from './audit/signature.ts';
import { complianceOf, complianceSheets, countedWindows } from './compliance.ts';
import { download, type Pieces } from './download.ts';
import { type Asked, fileName } from './file-name.ts';
import { findingsCsv, findingsSheet } from './finding-files.ts';
import { logSheet } from './log-sheet.ts';
import { logbookCsv } from './logbook-files.ts';
import { orderSheet } from './order-sheet.ts';
import { readRoundFile } from './pdf/round-file.ts';
import { render } from './render.ts';
import { openLimitedScope, openScope } from './scope.ts';
import { trailCsv, trailPage } from './trail.ts';

function fileRoute<E extends Endpoint & { response: string }>(
  endpoint: E,
  write: (call: Call<E>) => Pieces,
): Route {
  return route(endpoint, async (call) => {
    const asked = { ...(call.query as Partial<Asked> | undefined), ...(call.params as Asked) };
    return download(call.deps, call.http.req.method, {
      name: await fileName(call.deps.db, endpoint, asked),
      mediaType: endpoint.response,
      pieces: write(call),
    });
  });
}

export const recordRoutes: Route[] = [
  fileRoute(exportRound, async function* ({ deps, params, query }) {
    const scope = await openScope(deps, params.siteId, query);
    yield await render({ round: await readRoundFile(scope, params.roundId) });
  }),

  fileRoute(exportLogSheet, async function* ({ deps, params, query }) {
    const scope = await openLimitedScope(deps, params.siteId, query);
    yield await render({ sheets: await logSheet(scope, params.checklistId, query.rounds) });
  }),

  fileRoute(exportOrderSheet, async function* ({ deps, params, query }) {
    yield await render({ sheets: [await orderSheet(await openScope(deps, params.siteId, query))] });
  }),

  fileRoute(exportAnswers, async function* ({ deps, params, query }) {
    yield* answersCsv(await openScope(deps, params.siteId, query), query.checklistId);
  }),

  fileRoute(exportLogbook, async function* ({ deps, params, query }) {
    yield* logbookCsv(await openScope(deps, params.siteId, query), query);
  }),

  fileRoute(exportFindings, async function* ({ deps, params, query }) {
    yield* findingsCsv(await openScope(deps, params.siteId, query), query, deps.settings.origin);
  }),

  fileRoute(exportFindingsSheet, async function* ({ deps, params, query }) {
    const scope = await openScope(deps, params.siteId, query);
    yield await render({ sheets: [await findingsSheet(scope, query, deps.settings.origin)] });
  }),

  route(getCompliance, async ({ deps, params, query }) =>
    complianceOf(await countedWindows(await openLimitedScope(deps, params.siteId, query))),
  ),

  fileRoute(exportCompliance, async function* ({ deps, params, query }) {
    const scope = await openLimitedScope(deps, params.siteId, query);
    yield await render({ sheets: await complianceSheets(scope) });
  }),

  route(listTrail, async ({ deps, params, query }) =>
    trailPage(await openScope(deps, params.siteId, query), query),
  ),

  fileRoute(exportTrail, async function* ({ deps, params, query }) {
    yield* trailCsv(await openScope(deps, params.siteId, query), query);
  }),

  fileRoute(exportAudit, async function* ({ deps, params, query }) {
    yield* auditZip(await openLimitedScope(deps, params.siteId, query), query.photos === 'all');
  }),

  route(getAuditKey, ({ deps, params }) => auditKey(deps.db, params.siteId)),

  fileRoute(exportAuditKey, async function* ({ deps, params }) {
    yield (await auditKey(deps.db, params.siteId)).publicKey;
  }),
];
