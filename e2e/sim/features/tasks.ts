import { and, eq } from 'drizzle-orm';
import { INTAKE } from '../../../server/app/sync/features.ts';
import { writeSite } from '../../../server/core/log/write-site.ts';
import { changeRows } from '../../../server/core/sync/row-batch.ts';
import { claim } from '../../../server/features/tasks/claims.ts';
import { authorise } from '../../../server/features/tasks/commands.ts';
import { commands, isActive, tasks } from '../../../server/features/tasks/tables.ts';
import { readTask } from '../../../server/features/tasks/tasks.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { BodyOf } from '../../../shared/sync/kind.ts';
import { type Decision, decideTask } from '../../../shared/tasks/api.ts';
import { taskKinds } from '../../../shared/tasks/kinds.ts';
import { isFinished, isHeldBy, LEASE_MS, type Task } from '../../../shared/tasks/task.ts';
import { unreadBy } from '../../../shared/tasks/unread.ts';
import { Unreachable } from '../../../web/api/call.ts';
import { AckOutstanding } from '../../../web/tasks/follower.ts';
import { authorisedCommand } from '../../../web/tasks/holding.ts';
import { viewTasks } from '../../../web/tasks/view-tasks.ts';
import type { Feature } from '../feature.ts';
import {
  ACK_STANDS,
  APPLIED_ONCE,
  ensure,
  ONE_HOLDER,
  ONE_RECEIPT,
  SCREENS_AGREE,
  STAYS_ON_SCREEN,
  short,
} from '../invariant.ts';
import type { Context, SimTablet } from '../tablet.ts';
import { openTaskTablet, type TaskTablet } from '../task-tablet.ts';
import type { World } from '../world.ts';

type Check = BodyOf<(typeof taskKinds)['task.check']>;

const DELIVERED = 'ORDER_AUTHORIZATION_DELIVERED';
const ACKNOWLEDGED = 'ORDER_AUTHORIZATION_ACKNOWLEDGED';
const ROW_IS_TRUE = "a task's row has its standing order and every mismatch";
const PART = {
  title: 'Belt 皮带',
  sku: 'B-42',
  price: '38',
  partPhoto: 'a'.repeat(64),
  labelPhoto: 'b'.repeat(64),
};

/** A refusal, lost signal or a full disk. Anything else is a fault of the product. */
function passOverRefusals(error: unknown): undefined {
  if (![Problem, Unreachable, AckOutstanding, DOMException].some((kind) => error instanceof kind))
    throw error;
}

/** Claims, commands and ACKs (C1 to C13). */
export default function taskCommands(world: World): Feature {
  const { random, server } = world;
  const { db } = world.database;
  const pages = new WeakMap<Context, TaskTablet | undefined>();
  const wanted = () => ({
    finding: { id: random.id('finding'), title: 'Frayed belt' },
    sku: 'B-42',
    quantity: 2,
  });
  const operatorOf = (tablet: SimTablet): string =>
    world.operatorIds[world.tablets.indexOf(tablet) % 2] ?? '';
  const eventsOf = (type: string, commandId: string) =>
    server.events.filter((event) => event.type === type && event.data.includes(commandId));

  function pageOf(tablet: SimTablet): TaskTablet | undefined {
    if (!pages.get(tablet.page)) pages.set(tablet.page, openTaskTablet(world, tablet));
    return pages.get(tablet.page);
  }

  async function storedTasks(): Promise<Task[]> {
    const rows = await db
      .select()
      .from(tasks)
      .where(eq(tasks.siteId, world.siteId))
      .orderBy(tasks.firstSeq);
    return rows.map(({ task }) => task);
  }

  const activeCommands = () =>
    db
      .select()
      .from(commands)
      .where(and(eq(commands.siteId, world.siteId), isActive));

  async function heartbeat(tablet: SimTablet): Promise<void> {
    await tablet.drain('page');
    await pageOf(tablet)?.follower.follow(operatorOf(tablet));
  }

  /**
   * Opens, claims and authorises a task in one step. Done one by one, few runs would get as far as
   * a command. The tablet then resumes the claim by itself.
   */
  async function authoriseAtOnce(tablet: SimTablet, next = heartbeat): Promise<void> {
    const link = tablet.screen?.link;
    if (!link) return;
    const actor = { kind: 'tablet', id: link.deviceId, name: link.name } as const;
    await writeSite({ ...server.deps, db }, world.siteId, actor, async (write) => {
      const id = random.id('task');
      const stamp = {
        requestId: id,
        seq: 0,
        by: actor,
        atMs: write.nowMs,
        receivedAtMs: write.nowMs,
      };
      const { reads, apply } = taskKinds['task.open'];
      const request = { kind: 'task.open', body: wanted(), stamp };
      await changeRows(write, INTAKE.stores, reads?.(request) ?? [], (rows) =>
        apply(rows, request),
      );
      await claim(write, id, operatorOf(tablet));
      const { task } = (await readTask(write.tx, world.siteId, id)) as { task: Task };
      const candidate = { ...PART, key: random.id('candidate') };
      await authorise(
        write,
        { ...task, status: 'WAITING_CONFIRMATION', candidates: [candidate] },
        candidate.key,
        3,
      );
    }).catch(passOverRefusals);
    await server.readLog();
    world.spawn(next(tablet));
  }

  async function onAnyTask(act: (task: Task) => Promise<unknown>): Promise<void> {
    const unfinished = (await storedTasks()).filter((task) => !isFinished(task));
    const ordered = unfinished.filter(({ candidates }) => candidates.length > 0);
    if (unfinished.length > 0)
      world.spawn(
        act(random.pickOne('task', ordered.length > 0 ? ordered : unfinished)).catch(
          passOverRefusals,
        ),
      );
  }

  async function claimLapsed(tablet: SimTablet, { id }: Task): Promise<void> {
    world.nowMs += LEASE_MS;
    await pageOf(tablet)?.follower.claim(id, operatorOf(tablet));
    await heartbeat(tablet);
  }

  function decide({ id: taskId, revision }: Task): Promise<unknown> {
    const decision: Decision = random.chance('cancels', 0.33)
      ? { kind: 'cancel', note: 'In stores' }
      : { kind: 'release', reauthorise: random.chance('reauthorises', 0.75) };
    return world.console(decideTask, {
      params: { siteId: world.siteId, taskId },
      body: { revision, decision },
    });
  }

  /** On a faulty link, one heartbeat seldom gets as far as an acknowledged command. */
  async function awaitOrder(tablet: SimTablet): Promise<void> {
    for (let left = 3; left > 0; left--) await heartbeat(tablet);
  }

  /** With no signal, the tablet may be showing an order that has since been released or cancelled. */
  async function checkOrder(
    tablet: SimTablet,
    matches: boolean,
    meanwhile?: (task: Task) => Promise<unknown>,
  ): Promise<void> {
    await heartbeat(tablet);
    const page = pageOf(tablet);
    if (!page || !tablet.screen) return;
    const [command] = viewTasks(tablet.screen).flatMap(
      (task) => authorisedCommand(page.held, task) ?? [],
    );
    if (!command) return;
    const { task_id: taskId, execution_id: executionId, id: commandId } = command;
    const task = tablet.screen.row('task', taskId);
    if (task) await meanwhile?.(task).catch(passOverRefusals);
    if (!tablet.screen) return;
    const body = { taskId, executionId, commandId, matches };
    tablet.tap({ kind: 'task.check', body }, undefined, operatorOf(tablet));
  }

  /** A match needs its order, standing or withdrawn. A mismatch needs only its task. A restore can lose either. */
  function cameTooLate({ taskId, commandId, matches }: Check, seq: number): boolean {
    const earlier = server.events.filter((event) => event.subject === taskId && event.seq < seq);
    const had = (type: string, about = ''): boolean =>
      earlier.some((event) => event.type === type && event.data.includes(about));
    if (!matches) return !had('task.opened');
    if (had('task.authorisation_withdrawn', commandId)) return false;
    return had('task.matches') || !had(ACKNOWLEDGED, commandId);
  }

  function readNews(tablet: SimTablet): unknown {
    for (const task of tablet.screen ? viewTasks(tablet.screen) : []) {
      const unread = unreadBy(task, operatorOf(tablet));
      if (!unread) continue;
      const body = { taskId: task.id, revision: unread.revision };
      return tablet.tap({ kind: 'task.read', body }, undefined, operatorOf(tablet));
    }
  }

  return {
    actions: {
      'open a task': {
        weight: 1,
        run: (tablet) => tablet.screen?.link && tablet.tap({ kind: 'task.open', body: wanted() }),
      },
      'authorise an order': { weight: 3, run: (tablet) => authoriseAtOnce(tablet) },
      'authorise an order, and find the part wrong': {
        weight: 4,
        run: (tablet) =>
          authoriseAtOnce(tablet, () => awaitOrder(tablet).then(() => checkOrder(tablet, false))),
      },
      'authorise an order, and withdraw it as the part is passed': {
        weight: 3,
        run: (tablet) =>
          authoriseAtOnce(tablet, () =>
            awaitOrder(tablet).then(() => checkOrder(tablet, true, decide)),
          ),
      },
      'pull commands': { weight: 4, run: (tablet) => world.spawn(heartbeat(tablet)) },
      'repeat an ACK': {
        weight: 2,
        run: (tablet) => world.spawn(Promise.resolve(pageOf(tablet)?.repeatAck?.())),
      },
      'claim a lapsed task': {
        weight: 3,
        run: (tablet) => onAnyTask((task) => claimLapsed(tablet, task)),
      },
      'release or cancel a task': { weight: 2, run: () => onAnyTask(decide) },
      'check an order': {
        weight: 3,
        run: (tablet) => world.spawn(checkOrder(tablet, random.chance('matches', 0.3))),
      },
      "read a task's news": { weight: 1, run: readNews },
    },

    async checkServer() {
      const active = await activeCommands();
      for (const task of await storedTasks()) {
        const command = isFinished(task)
          ? undefined
          : active.find(({ taskId }) => taskId === task.id);
        const state = command && (command.sha256 ? 'delivered' : 'undelivered');
        ensure(task.order?.state === state, ROW_IS_TRUE, `${short(task.id)}'s order is ${state}.`);
        for (const { type, subject, request, requestId, seq } of server.events) {
          if (type !== 'request.task.check' || subject !== task.id) continue;
          const { matches, commandId } = JSON.parse(request ?? '').body;
          const withdrawals = eventsOf('task.authorisation_withdrawn', commandId);
          if (matches && !withdrawals.some((event) => event.seq < seq)) continue;
          const kept = task.mismatches?.filter((each) => each.requestId === requestId);
          ensure(kept?.length === 1, ROW_IS_TRUE, `${short(task.id)} lost ${short(requestId)}.`);
          world.count('work', matches ? 'late match kept' : 'mismatch kept');
        }
      }
    },

    onEvent({ type, subject, data, seq, outcome, requestId }) {
      const { intent } = world.requests.get(requestId ?? '') ?? {};
      if (outcome === 'rejected' && intent?.kind === 'task.check')
        ensure(cameTooLate(intent.body, seq), ONE_RECEIPT, `${short(requestId)} was rejected.`);
      if (type === DELIVERED || type === ACKNOWLEDGED) {
        const { commandId } = JSON.parse(data);
        ensure(
          eventsOf(type, commandId).length === 1,
          APPLIED_ONCE,
          `${type} twice for ${short(commandId)}.`,
        );
        world.count('work', type === DELIVERED ? 'command delivered' : 'command acknowledged');
      }
      if (type !== 'task.claimed') return;
      const last = server.events.findLast(
        (event) =>
          event.subject === subject &&
          event.seq < seq &&
          [DELIVERED, 'task.authorisation_withdrawn'].includes(event.type),
      );
      ensure(last?.type !== DELIVERED, ONE_HOLDER, `${short(subject)} was claimed again.`);
    },

    onReply({ status, text }) {
      if (status !== 200 || !text.startsWith('{"command_id"')) return;
      const id = JSON.parse(text).command_id;
      const stands = eventsOf('task.authorisation_withdrawn', id).length === 0;
      ensure(
        stands && eventsOf(ACKNOWLEDGED, id).length === 1,
        ACK_STANDS,
        `${short(id)} does not.`,
      );
    },

    afterLastSync: async (tablet) => pageOf(tablet)?.follower.follow(operatorOf(tablet)),

    async checkAtRest(tablet, screen) {
      const shownTasks = viewTasks(screen);
      for (const { requestId, intent, saved, damaged } of world.requestsOf(tablet)) {
        const lost =
          intent.kind === 'task.open' &&
          saved &&
          !damaged &&
          !shownTasks.some(({ id }) => id === requestId);
        const archived = server.events.some(
          ({ type, subject }) => type === 'task.archived' && subject === requestId,
        );
        ensure(
          !lost || archived,
          STAYS_ON_SCREEN,
          `${tablet.name} does not show task ${short(requestId)}.`,
        );
      }

      const page = pageOf(tablet);
      if (!page) return;
      const active = await activeCommands();
      for (const task of await storedTasks()) {
        const own = isHeldBy(task, operatorOf(tablet), screen.link?.deviceId);
        const due = own ? active.find(({ taskId }) => taskId === task.id) : undefined;
        const shown = authorisedCommand(page.held, task);
        const agree = due
          ? shown?.command_sha256 === due.sha256 && due.acknowledgedAtMs !== null
          : !shown;
        ensure(
          agree,
          SCREENS_AGREE,
          `${tablet.name}'s command for task ${short(task.id)} differs.`,
        );
        if (due) world.count('work', 'command at rest');
      }
    },
  };
}
