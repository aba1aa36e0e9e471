import { and, eq, inArray } from 'drizzle-orm';
import { type Check, checkName } from '../../../shared/checklists/checklist.ts';
import { checkKey } from '../../../shared/checklists/places.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { limitsText, unitOf } from '../../../shared/checklists/value-text.ts';
import { plain } from '../../../shared/checks/plain.ts';
import { rangeText } from '../../../shared/checks/range.ts';
import { matchKey } from '../../../shared/equipment/equipment.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import type { Merge, MergedPoint } from '../../../shared/register/api.ts';
import { planEntries } from '../../../shared/register/plan.ts';
import { groupBy } from '../../../shared/register/tree.ts';
import type { Db } from '../../platform/database.ts';
import { latestVersions, readRegister, storedEntries } from '../equipment/read-register.ts';
import { findings, isOpen } from '../findings/tables.ts';
import { mergedEntries } from './changes.ts';

function limitsOn(check: Check): string {
  return `${limitsText(check)} ${rangeText(measureOf(check)?.critical)}`;
}

/** Why a point joins none of the others that have its name. */
function whyApart(point: Point, namesakes: Point[]): MergedPoint['outcome'] {
  const [{ check }] = point.checks;
  const others = namesakes.filter((other) => other !== point).map(({ checks }) => checks[0].check);
  const ofKind = others.filter(({ kind }) => kind === check.kind);
  if (ofKind.some((other) => plain(unitOf(other)) === plain(unitOf(check)))) return 'twin';
  if (ofKind.length > 0) return 'unit';
  return others.length > 0 ? 'kind' : 'alone';
}

async function checksWithOpenFindings(db: Db, siteId: string, points: Point[]): Promise<string[]> {
  const checkIds = points.flatMap(({ checks }) => checks.map(({ checkId }) => checkId));
  const open = await db
    .select({ finding: findings.finding })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), isOpen, inArray(findings.checkId, checkIds)));
  return open.flatMap(({ finding: { check } }) => (check ? checkKey(check) : []));
}

/** The points that the machine would have. It refuses what the merge itself would. */
export async function previewMerge(db: Db, siteId: string, merge: Merge): Promise<MergedPoint[]> {
  const latest = await latestVersions(db, siteId);
  const wanted = mergedEntries(await readRegister(db, siteId), merge);
  const { before, after } = planEntries(latest, await storedEntries(db, siteId), wanted);
  const titles = new Map(latest.map(({ id, title }) => [id, title]));
  const points = after.pointsOn(merge.intoId);
  const nameKey = ({ checks }: Point): string => matchKey(checkName(checks[0].check));
  const byName = groupBy(points, nameKey);
  const open = await checksWithOpenFindings(db, siteId, points);

  return points.map((point) => {
    const { checks } = point;
    const isJoined = new Set(checks.map(before.pointOf)).size > 1;
    const keys = checks.map(checkKey);
    return {
      name: checkName(checks[0].check),
      unit: unitOf(checks[0].check),
      outcome: isJoined ? 'joined' : whyApart(point, byName.get(nameKey(point)) ?? []),
      checklists: checks.map(({ checklistId }) => titles.get(checklistId) ?? ''),
      limitsDiffer: new Set(checks.map(({ check }) => limitsOn(check))).size > 1,
      openFindings: open.filter((key) => keys.includes(key)).length,
    };
  });
}
