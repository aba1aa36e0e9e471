import { and, desc, eq, inArray, isNull, lt } from 'drizzle-orm';
import { type ActiveCommand, LAST_RESTORE } from '../../../shared/tasks/rows.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import { keyedBy, NOT_ARCHIVED, type Store } from '../../core/sync/store.ts';
import { commands, isActive, tasks } from './tables.ts';

/** Long enough for an operator who was off shift to see why their task ended. */
const KEPT_ON_TABLETS_MS = 7 * DAY_MS;

const NEW_TASK = { archived: false, claimGeneration: 0, claimTokenSha256: null, heardAtMs: 0 };

const task: Store<Task, typeof tasks> = {
  ...keyedBy(tasks, 'id'),
  toRow: ({ task }) => task,
  toRecord: (task, { siteId, key: id, seq, nowMs }, before) => ({
    ...(before ?? { siteId, id, firstSeq: seq, findingId: task.finding.id, ...NEW_TASK }),
    ...{ seq, task, finishedAtMs: isFinished(task) ? nowMs : null },
  }),
  workingSet: NOT_ARCHIVED,
  archiving: {
    event: 'task.archived',
    expired: ({ nowMs }) => lt(tasks.finishedAtMs, nowMs - KEPT_ON_TABLETS_MS),
  },
};

const activeCommand: Store<ActiveCommand, typeof commands> = {
  ...keyedBy(commands, 'taskId'),
  load: (db, siteId, taskIds) =>
    db
      .select()
      .from(commands)
      .where(and(eq(commands.siteId, siteId), inArray(commands.taskId, taskIds), isActive)),
  toRow: ({ id, acknowledgedAtMs }) => ({ id, acknowledged: acknowledgedAtMs !== null }),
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

export const taskStores = { task, activeCommand, restore };
