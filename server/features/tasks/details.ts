import { and, desc, eq, inArray, isNull, or, type SQL } from 'drizzle-orm';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import { isDisabledOn } from '../../../shared/operators/api.ts';
import { hasEnded } from '../../../shared/operators/end-date.ts';
import type { Authorisation, TaskDetail, TaskFilter } from '../../../shared/tasks/api.ts';
import { candidateIn } from '../../../shared/tasks/command.ts';
import { handedOver } from '../../../shared/tasks/handed-over.ts';
import { isFinished } from '../../../shared/tasks/task.ts';
import { readSite } from '../../core/sites/site.ts';
import type { Db } from '../../platform/database.ts';
import { pager } from '../../platform/page.ts';
import { devicesOf } from '../devices/devices.ts';
import { onEquipment } from '../findings/on-equipment.ts';
import { readFinding } from '../findings/store.ts';
import { findingNames, findings } from '../findings/tables.ts';
import { handovers } from '../handover/tables.ts';
import { operatorsOf } from '../operators/operators.ts';
import { hasLapsed } from './claims.ts';
import { statusOf } from './commands.ts';
import { openRepeats } from './repeats.ts';
import { readSiblings } from './siblings.ts';
import {
  type CommandRow,
  commands,
  isActive,
  isUnfinished,
  type TaskRow,
  tasks,
} from './tables.ts';

/** One snapshot of one site. */
export interface Reader {
  db: Db;
  siteId: string;
  nowMs: number;
}

function authorisationOf(command: CommandRow): Authorisation {
  const { id, snapshot, authorisedBy, authorisedAtMs, deliveries, fault } = command;
  const { deliveredAtMs, lastDeliveredAtMs, acknowledgedAtMs, withdrawnAtMs } = command;
  return {
    ...{ id, authorisedBy, authorisedAtMs, deliveries, fault },
    ...{ deliveredAtMs, lastDeliveredAtMs, acknowledgedAtMs, withdrawnAtMs },
    version: snapshot.authorization_version,
    candidate: candidateIn(snapshot.candidate),
    quantity: snapshot.quantity,
    status: statusOf(command),
  };
}

export async function detailsOf(
  { db, siteId, nowMs }: Reader,
  rows: TaskRow[],
): Promise<TaskDetail[]> {
  const ids = rows.map(({ id }) => id);
  const issued = await db
    .select()
    .from(commands)
    .where(and(eq(commands.siteId, siteId), inArray(commands.taskId, ids)));
  const revoked = (await devicesOf(db, siteId)).filter(({ revokedAtMs }) => revokedAtMs !== null);
  const operators = await operatorsOf(db, siteId);
  const { timeZone } = await readSite(db, siteId);
  const shifts = await db
    .select({ handover: handovers.handover })
    .from(handovers)
    .where(and(eq(handovers.siteId, siteId), eq(handovers.archived, false)));
  const carried = shifts.map(({ handover }) => handover);
  const siblingsOf = await readSiblings(
    db,
    siteId,
    rows.map(({ task }) => task),
  );

  function claimOf(row: TaskRow): TaskDetail['claim'] {
    const { task, heardAtMs } = row;
    if (!task.execution || isFinished(task)) return undefined;
    const { operator, tablet } = task.execution;
    if (revoked.some(({ id }) => id === tablet.id)) return { state: 'revoked', heardAtMs };
    const holder = operators.find(({ id }) => id === operator.id);
    if (holder && (isDisabledOn(holder, tablet.id) || hasEnded(holder, nowMs, timeZone)))
      return { state: 'disabled', heardAtMs };
    return { state: hasLapsed(row, nowMs) ? 'lapsed' : 'live', heardAtMs };
  }

  return rows.map((row) => ({
    task: row.task,
    claim: claimOf(row),
    handedOver: handedOver(row.task, carried, nowMs),
    authorisations: issued
      .filter(({ taskId }) => taskId === row.id)
      .map(authorisationOf)
      .sort((a, b) => b.version - a.version),
    ...siblingsOf(row.task),
  }));
}

/** A task may have arrived before its finding, under an id that has since joined another. */
async function ofFinding({ db, siteId }: Reader, name: string): Promise<SQL | undefined> {
  const finding = await readFinding(db, siteId, name);
  if (!finding) return eq(tasks.findingId, name);
  function onAnyOf(ids: string[]): SQL {
    const names = db
      .select({ name: findingNames.name })
      .from(findingNames)
      .where(and(eq(findingNames.siteId, siteId), inArray(findingNames.findingId, ids)));
    return inArray(tasks.findingId, names);
  }
  const repeats = [...(await openRepeats(db, siteId))];
  const earlier = repeats.flatMap(([closedId, openId]) => (openId === finding.id ? closedId : []));
  return or(onAnyOf([finding.id]), and(isUnfinished, onAnyOf(earlier)));
}

async function ofEquipment({ db, siteId }: Reader, id: string): Promise<SQL> {
  const names = db
    .select({ name: findingNames.name })
    .from(findingNames)
    .innerJoin(findings, and(eq(findings.siteId, siteId), eq(findings.id, findingNames.findingId)))
    .where(and(eq(findingNames.siteId, siteId), await onEquipment(db, siteId, id)));
  return inArray(tasks.findingId, names);
}

export async function pageOfTasks(
  reader: Reader,
  query: PageQuery & TaskFilter,
): Promise<Page<TaskDetail>> {
  const { db, siteId } = reader;
  const { where, limit, page } = pager(tasks.firstSeq, query);
  const ordered = db
    .select({ id: commands.taskId })
    .from(commands)
    .where(and(eq(commands.siteId, siteId), isActive));
  const shown = {
    unfinished: isNull(tasks.finishedAtMs),
    orders: inArray(tasks.id, ordered),
    all: undefined,
  };
  const onFinding = query.findingId ? await ofFinding(reader, query.findingId) : undefined;
  const onMachine = query.equipmentId ? await ofEquipment(reader, query.equipmentId) : undefined;
  const rows = await db
    .select()
    .from(tasks)
    .where(and(eq(tasks.siteId, siteId), shown[query.show ?? 'all'], onFinding, onMachine, where))
    .orderBy(desc(tasks.firstSeq))
    .limit(limit);
  const { items, next } = page(
    rows,
    (row) => row.firstSeq,
    (row) => row,
  );
  return { items: await detailsOf(reader, items), next };
}

/** The newest tasks that have ever had an order. */
export async function orderedTasks(reader: Reader, limit: number): Promise<TaskDetail[]> {
  const { db, siteId } = reader;
  const ordered = db
    .select({ id: commands.taskId })
    .from(commands)
    .where(eq(commands.siteId, siteId));
  const rows = await db
    .select()
    .from(tasks)
    .where(and(eq(tasks.siteId, siteId), inArray(tasks.id, ordered)))
    .orderBy(desc(tasks.firstSeq))
    .limit(limit);
  return detailsOf(reader, rows);
}
