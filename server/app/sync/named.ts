import { eq } from 'drizzle-orm';
import { roundOf, versionNamed } from '../../../shared/answers/round-ref.ts';
import type { Operator } from '../../../shared/operators/api.ts';
import { operatorNeed, versionNeed } from '../../../shared/protocol/needs.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { checklists } from '../../features/checklists/tables.ts';
import { outlineVersions, type VersionOutline } from '../../features/checklists/versions.ts';
import { operatorsOf } from '../../features/operators/operators.ts';
import { operators as operatorTable } from '../../features/operators/tables.ts';
import { readNeeds } from '../../features/restores/needs.ts';
import { changedAtMs } from '../../features/restores/seal-rows.ts';

/** What a request names, as this site has it. */
export interface Named {
  operator?: Operator;
  /** For work that is given back by an operator who is disabled now: since when, at the latest. */
  disabledAtMs?: number;
  version?: VersionOutline;
  /** The version that it names is lost, and this is the checklist's latest. */
  standsIn?: boolean;
  /** What it must wait for (R4). */
  needs?: string[];
}

/** Finds what each of a batch's requests names. What an admin has refused is neither found nor waited for. */
export async function findNamed(
  write: SiteWrite,
  { tablet, again, times }: Origin,
  requests: SyncRequest[],
): Promise<(request: SyncRequest) => Named> {
  const { tx, site } = write;
  const checklistIds = new Set(requests.flatMap((request) => roundOf(request)?.checklistId ?? []));
  const [people, versions] = await Promise.all([
    operatorsOf(tx, site.id),
    outlineVersions(tx, site.id, [...checklistIds]),
  ]);
  const operators = new Map(people.map((each) => [each.id, each]));
  const disabledAt = new Map<string | null, number>();
  for (const id of new Set(times || again ? requests.map(({ operatorId }) => operatorId) : [])) {
    const record = id && operators.get(id)?.disabled && (await write.find(operatorTable, { id }));
    if (record) disabledAt.set(id, await changedAtMs(write, record));
  }

  function find(request: SyncRequest): Named {
    const round = roundOf(request);
    const operator = operators.get(request.operatorId ?? '');
    const version = round && versionNamed(versions, round);
    const needs = [];
    if (!operator && request.operatorId) needs.push(operatorNeed(request.operatorId));
    if (round && !version) needs.push(versionNeed(round));
    const isGivenBack = again || times?.[request.requestId];
    const disabledAtMs = isGivenBack ? disabledAt.get(request.operatorId) : undefined;
    return {
      operator,
      disabledAtMs,
      version,
      needs: tablet && needs.length > 0 ? needs : undefined,
    };
  }

  const found = new Map(requests.map((request) => [request, find(request)]));
  if (![...found.values()].some(({ needs }) => needs)) return (request) => found.get(request) ?? {};

  const decisions = new Map(
    (await readNeeds(tx, site.id)).map((each) => [each.key, each.decision]),
  );
  const current = await tx.select().from(checklists).where(eq(checklists.siteId, site.id));
  return (request) => {
    const { needs = [], ...named } = found.get(request) ?? {};
    if (needs.some((key) => decisions.get(key) === 'refused')) return named;
    const round = roundOf(request);
    const lost = round && !named.version ? versionNeed(round) : undefined;
    // 0.1.0's tablets kept no version to give back, so what it rejected would wait for ever (R8).
    if (lost && (again || decisions.get(lost) === 'latest')) {
      const { latestVersion } = current.find(({ id }) => id === round?.checklistId) ?? {};
      named.version = versions.find(
        ({ id, version }) => id === round?.checklistId && version === latestVersion,
      );
      named.standsIn = named.version !== undefined;
    }
    const awaited = needs.filter((key) => key !== lost || !named.standsIn);
    return awaited.length > 0 ? { needs: awaited } : named;
  };
}
