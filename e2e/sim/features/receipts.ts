import { hash } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { type LogEvent, log } from '../../../server/core/log/tables.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import type { Feature } from '../feature.ts';
import {
  APPLIED_ONCE,
  CHAIN_HOLDS,
  CONFIRMED_BY_RECEIPT,
  ensure,
  ONE_RECEIPT,
  short,
} from '../invariant.ts';
import type { World } from '../world.ts';

/** Written out again here, so that a change to the server's own function shows. */
function checkChain(events: LogEvent[]): void {
  let previous = '';
  for (const [index, event] of events.entries()) {
    const { siteId, seq, atMs, type, actorKind, actorId, actorName, subject, data } = event;
    const { requestId, requestSha256, request, outcome } = event;
    const covered = [
      previous,
      siteId,
      seq,
      atMs,
      type,
      actorKind,
      actorId,
      actorName,
      subject,
      data,
    ];
    previous = hash('sha256', JSON.stringify([...covered, requestId, requestSha256, outcome]));
    ensure(seq === index + 1, CHAIN_HOLDS, `Event ${seq} follows ${index}.`);
    ensure(event.hash === previous, CHAIN_HOLDS, `Event ${seq} has the wrong hash.`);
    ensure(
      requestSha256 === (request && hash('sha256', request)),
      CHAIN_HOLDS,
      `Event ${seq} holds another request than it names.`,
    );
  }
}

/** What holds for every kind of request, whichever feature made it. */
export default function receipts(world: World): Feature {
  const { server } = world;
  const eventOf = (requestId: string | null): LogEvent | undefined =>
    server.events.find((event) => event.requestId === requestId);
  const isLogged = ({ requestId, sha256, seq, outcome }: Receipt): boolean => {
    const event = eventOf(requestId);
    return event?.seq === seq && event.outcome === outcome && event.requestSha256 === sha256;
  };

  return {
    onEvent(event) {
      const { requestId, outcome, data } = event;
      if (requestId === null) return;
      const name = short(requestId);
      ensure(eventOf(requestId) === event, APPLIED_ONCE, `${name} is in the log twice.`);
      ensure(
        world.requests.get(requestId)?.saved !== false,
        ONE_RECEIPT,
        `${name} was called not saved, yet was sent.`,
      );
      // A tablet gives back what a restore took away, unless its own copy is damaged too.
      const { tablet, intent } = world.requests.get(requestId) ?? {};
      const isForbidden = tablet && intent?.kind === 'notice.see';
      const lostItsChecklist =
        server.restores > 0 &&
        (!tablet || tablet.damagedRows.size > 0) &&
        JSON.parse(data).reason?.startsWith('unknown_');
      // An order check can come too late, and tasks.ts says when.
      ensure(
        outcome !== 'rejected' || lostItsChecklist || isForbidden || intent?.kind === 'task.check',
        ONE_RECEIPT,
        `${name} was rejected: ${data}`,
      );
    },

    onReply({ status, text }) {
      const reply = status === 200 && text.startsWith('{') ? JSON.parse(text) : {};
      if (reply.reset) world.count('work', 'reset answered');
      if (reply.more) world.count('work', 'page with more to come');
      if (reply.part) world.count('work', 'part of a page');
      if (reply.received && !reply.cursor) world.count('work', 'part of a photo');
      for (const receipt of reply.receipts ?? [])
        ensure(
          isLogged(receipt),
          ONE_RECEIPT,
          `${short(receipt.requestId)} was told "${receipt.outcome}", which the log does not keep.`,
        );
    },

    async checkServer() {
      const events = await world.database.db
        .select()
        .from(log)
        .where(eq(log.siteId, world.siteId))
        .orderBy(log.seq);
      checkChain(events);
      ensure(
        events.at(-1)?.hash === server.events.at(-1)?.hash,
        CHAIN_HOLDS,
        'The log was rewritten.',
      );
    },

    async checkAtRest(tablet, screen) {
      const saved = world.requestsOf(tablet).filter((request) => request.saved);
      const missing = saved.filter(({ requestId }) => !eventOf(requestId));
      for (const { requestId, damaged } of missing)
        ensure(damaged, ONE_RECEIPT, `${short(requestId)} from ${tablet.name} has none.`);
      ensure(
        screen.unreadable >= missing.length,
        ONE_RECEIPT,
        `${tablet.name} does not show that it has lost a record.`,
      );

      const settled = await tablet.disk.read(['settled'], (tx) =>
        tx.objectStore('settled').getAll(),
      );
      const stored = new Map(
        settled.map((record) => [record?.receipt?.requestId, record?.receipt]),
      );
      for (const { requestId } of saved.filter(({ damaged }) => !damaged)) {
        const receipt = stored.get(requestId);
        ensure(
          receipt && isLogged(receipt),
          CONFIRMED_BY_RECEIPT,
          `${tablet.name} does not hold the log's receipt for ${short(requestId)}.`,
        );
        world.count('work', `receipt at rest: ${receipt.outcome}`);
      }
    },
  };
}
