import { and, eq, ne, sql, type Table } from 'drizzle-orm';
import { logHolds } from '../../../server/core/log/chain.ts';
import { log } from '../../../server/core/log/tables.ts';
import { formatCursor, parseCursor } from '../../../server/core/sync/cursor.ts';
import { answers } from '../../../server/features/answers/tables.ts';
import { findings } from '../../../server/features/findings/tables.ts';
import { commands, isActive } from '../../../server/features/tasks/tables.ts';
import type { Db } from '../../../server/platform/database.ts';
import { type Answer, type Confirm, liveConfirms } from '../../../shared/answers/answer.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import {
  ACK_STANDS,
  NOTHING_UNSEEN,
  ONE_HOLDER,
  ONE_RECEIPT,
  STAYS_ON_SCREEN,
} from '../invariant.ts';
import type { BrokenRule } from '../seams.ts';

/** Given an answer, what a confirm of it lists as seen, and how far its tablet has pulled. */
type AlsoSeen = (answer: Answer, seen: string[], pulledSeq: number) => Confirm[];

/** Has each new confirm from a tablet replace some more, as if it had listed them as seen. */
function replacing(alsoSeen: AlsoSeen): BrokenRule['write'] {
  return async (tx, work, { siteId, path, init }) => {
    const { requests = [], cursor } = path.endsWith('/sync') ? JSON.parse(String(init.body)) : {};
    const { head, position } = parseCursor(cursor ?? '');
    // After a restore, the server applies nothing from this call.
    if (cursor && !(await logHolds(tx, siteId, head))) return work();
    for (const { kind, requestId, body } of requests as SyncRequest[]) {
      if (kind !== 'confirm') continue;
      const isAnswer = and(
        eq(answers.siteId, siteId),
        eq(answers.roundId, body.round.id),
        eq(answers.checkId, body.checkId),
      );
      const [answer] = await tx.select().from(answers).where(isAnswer);
      const isResent = await tx.$count(
        log,
        and(eq(log.siteId, siteId), eq(log.requestId, requestId)),
      );
      if (!answer || isResent || answer.replaced.includes(requestId)) continue;

      const gone = alsoSeen(answer, body.seen, position).filter(
        (confirm) => !body.seen.includes(confirm.requestId),
      );
      const remains = (confirm: Confirm): boolean => !gone.includes(confirm);
      await tx
        .update(answers)
        .set({
          standing: answer.standing.filter(remains),
          conflicts: answer.conflicts.filter(remains),
          replaced: [...answer.replaced, ...gone.map((confirm) => confirm.requestId)],
        })
        .where(isAnswer);
    }
    return work();
  };
}

/** Lifts the triggers that guard a table's rows. */
async function unguarded(tx: Db, table: Table, change: PromiseLike<unknown>): Promise<void> {
  await tx.execute(sql`alter table ${table} disable trigger user`);
  await change;
  await tx.execute(sql`alter table ${table} enable trigger user`);
}

export const SERVER_RULES: Record<string, BrokenRule> = {
  // A confirm that has seen an answer's latest confirm replaces the whole answer.
  'one-base-id': {
    caughtBy: STAYS_ON_SCREEN,
    write: replacing((answer, seen) =>
      seen.includes(answer.standing.at(-1)?.requestId ?? '') ? liveConfirms(answer) : [],
    ),
  },

  // All that a tablet had pulled by the time it sent a confirm counts as seen.
  'base-at-send-time': {
    caughtBy: STAYS_ON_SCREEN,
    write: replacing(({ standing }, _, pulledSeq) =>
      standing.filter(({ seq }) => seq <= pulledSeq),
    ),
  },

  // The log keeps no receipt for a conflict or a rejection.
  'receipts-for-accepted-only': {
    caughtBy: ONE_RECEIPT,
    async write(tx, work, { siteId }) {
      const result = await work();
      const notAccepted = and(eq(log.siteId, siteId), ne(log.outcome, 'accepted'));
      if (await tx.$count(log, notAccepted))
        await unguarded(tx, log, tx.update(log).set({ requestId: null }).where(notAccepted));
      return result;
    },
  },

  // A cursor names the last event of its page, and not the log's head.
  'cursor-is-position': {
    caughtBy: ONE_RECEIPT,
    reply({ status, text }, { path }, events) {
      if (status !== 200 || !path.endsWith('/sync')) return undefined;
      const response = JSON.parse(text);
      const cursor = parseCursor(response.cursor);
      const head = events[cursor.position - 1] ?? cursor.head;
      return {
        status,
        text: JSON.stringify({ ...response, cursor: formatCursor({ ...cursor, head }) }),
      };
    },
  },

  // To acknowledge a finding puts away all its news, also what came after the supervisor's look.
  'acknowledge-all': {
    caughtBy: NOTHING_UNSEEN,
    actions: ['act on a finding', 'drain from the page', 'deal with the inbox'],
    async write(tx, work, { siteId, path, init }) {
      const result = await work();
      const { requests = [] } = path.endsWith('/requests') ? JSON.parse(String(init.body)) : {};
      for (const { kind, body } of requests as SyncRequest[]) {
        if (kind !== 'finding.acknowledge') continue;
        await tx
          .update(findings)
          .set({ finding: sql`finding - 'attention'` })
          .where(and(eq(findings.siteId, siteId), eq(findings.id, body.finding.id)));
      }
      return result;
    },
  },

  // A lapsed task can be claimed even though its command has been delivered.
  'anyone-reclaims': {
    caughtBy: ONE_HOLDER,
    actions: ['authorise an order', 'claim a lapsed task', 'drain from the page'],
    async write(tx, work, { siteId, path }) {
      if (!path.endsWith('/claim')) return work();
      const inSite = eq(commands.siteId, siteId);
      const active = await tx.select().from(commands).where(and(inSite, isActive));
      // The claim sees no command as delivered, since none has its hash until the claim is over.
      await unguarded(
        tx,
        commands,
        tx.update(commands).set({ sha256: null }).where(and(inSite, isActive)),
      );
      const result = await work();
      for (const { id, sha256 } of active)
        await unguarded(
          tx,
          commands,
          tx
            .update(commands)
            .set({ sha256 })
            .where(and(inSite, eq(commands.id, id))),
        );
      return result;
    },
  },

  // An ACK whose idempotency key has been used before succeeds, with no other check.
  'ack-from-key-alone': {
    caughtBy: ACK_STANDS,
    actions: ['authorise an order', 'release or cancel a task', 'repeat an ACK'],
    reply({ status }, { path, init }, events) {
      const [, commandId] = /commands\/(.+)\/ack$/.exec(path) ?? [];
      if (!commandId || status === 200) return undefined;
      // A tablet has one key for each command, so the key is known if the command was acknowledged.
      const first = events.find(
        ({ type, data }) => type === 'ORDER_AUTHORIZATION_ACKNOWLEDGED' && data.includes(commandId),
      );
      const acknowledgement = first && {
        command_id: commandId,
        command_sha256: JSON.parse(String(init.body)).command_sha256,
        authorization_status: 'ACKNOWLEDGED',
        acknowledged_at_ms: first.atMs,
      };
      return acknowledgement && { status: 200, text: JSON.stringify(acknowledgement) };
    },
  },
};
