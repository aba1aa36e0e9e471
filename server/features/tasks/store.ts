import { and, desc, eq, inArray, isNull, sql } from 'drizzle-orm';
import { type CommandState, LAST_RESTORE } from '../../../shared/tasks/rows.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import { keyedBy, NOT_ARCHIVED, type Store } from '../../core/sync/store.ts';
import { commands, tasks } from './tables.ts';

const KEPT_ON_TABLETS_MS = 7 * DAY_MS;
/** Long enough for an operator who was on leave to read why their task ended. */
const KEPT_UNREAD_MS = 35 * DAY_MS;

const NEW_TASK = { archived: false, claimGeneration: 0, claimTokenSha256: null, heardAtMs: 0 };

const task: Store<Task, typeof tasks> = {
  ...keyedBy(tasks, 'id'),
  toRow: ({ task }) => task,
  toRecord: (task, { siteId, key: id, seq, nowMs }, before) => ({
    ...(before ?? { siteId, id, firstSeq: seq, findingId: task.finding.id, ...NEW_TASK }),
    ...{ seq, task, finishedAtMs: isFinished(task) ? (before?.finishedAtMs ?? nowMs) : null },
  }),
  workingSet: NOT_ARCHIVED,
  archiving: {
    event: 'task.archived',
    expired: ({ nowMs }) => sql`${tasks.finishedAtMs} < ${nowMs - KEPT_ON_TABLETS_MS}
      and (${tasks.task}->'unread' is null or ${tasks.finishedAtMs} < ${nowMs - KEPT_UNREAD_MS})`,
  },
};

const command: Store<CommandState, typeof commands> = {
  ...keyedBy(commands, 'id'),
  load: (db, siteId, taskIds) =>
    db
      .select()
      .from(commands)
      .where(and(eq(commands.siteId, siteId), inArray(commands.taskId, taskIds))),
  toRow: ({ id, taskId, snapshot: { candidate }, acknowledgedAtMs, withdrawnAtMs }) => ({
    ...{ id, taskId, acknowledged: acknowledgedAtMs !== null, withdrawn: withdrawnAtMs !== null },
    part: { key: candidate.candidate_key, title: candidate.title, sku: candidate.sku_text },
  }),
  toRecord: ({ withdrawn }, { nowMs }, before) => ({
    ...found(before),
    withdrawnAtMs: withdrawn ? nowMs : null,
  }),
};

const restore: Store<number, typeof log> = {
  table: log,
  keyOf: () => LAST_RESTORE,
  load: (db, siteId) =>
    db
      .select()
      .from(log)
      .where(and(eq(log.siteId, siteId), eq(log.type, 'site.restored'), isNull(log.outcome)))
      .orderBy(desc(log.atMs))
      .limit(1),
  toRow: ({ atMs }) => atMs,
};

export const taskStores = { task, command, restore };
