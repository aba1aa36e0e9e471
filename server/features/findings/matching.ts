import { and, eq, inArray, isNull, not, type SQL, sql } from 'drizzle-orm';
import type { FindingFilter } from '../../../shared/findings/api.ts';
import type { Db } from '../../platform/database.ts';
import { isText, matchesSearch } from '../../platform/plain-text.ts';
import { onEquipment } from './on-equipment.ts';
import { ownerOf } from './owners.ts';
import { findingEntries, findings, isOpen, isRaised } from './tables.ts';

const severityOf = sql`finding ->> 'severity'`;
const searchable = sql`concat_ws(' ', finding ->> 'title', finding ->> 'place', ${ownerOf},
  finding -> 'workOrder' ->> 'number')`;
const STATUSES = {
  open: isOpen,
  raised: isRaised,
  closed: not(isOpen),
};

/** The condition that a filter puts on a site's findings. */
export async function matching(
  db: Db,
  siteId: string,
  filter: FindingFilter,
): Promise<SQL | undefined> {
  const { status, severity, search, assignee, unassigned, overdue, roundId, equipmentId } = filter;
  const seenIn = (id: string): SQL =>
    inArray(
      findings.id,
      db
        .select({ id: findingEntries.findingId })
        .from(findingEntries)
        .where(and(eq(findingEntries.siteId, siteId), eq(findingEntries.roundId, id))),
    );
  return and(
    eq(findings.siteId, siteId),
    status && STATUSES[status],
    severity && eq(severityOf, severity),
    search ? matchesSearch(searchable, search) : undefined,
    assignee ? isText(ownerOf, assignee.trim()) : undefined,
    unassigned && isNull(ownerOf),
    filter.noDueDate && sql`finding ->> 'due' is null`,
    filter.noWorkOrder && sql`finding ->> 'workOrder' is null`,
    overdue && and(isOpen, sql`finding ? 'overdueSinceMs'`),
    roundId ? seenIn(roundId) : undefined,
    equipmentId ? await onEquipment(db, siteId, equipmentId) : undefined,
  );
}
