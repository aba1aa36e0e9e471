import { and, eq, isNull } from 'drizzle-orm';
import type { LogEvent } from '../../../server/core/log/tables.ts';
import { findingEntries } from '../../../server/features/findings/tables.ts';
import { readInbox } from '../../../server/features/inbox/read-inbox.ts';
import { rejectionNoticeId } from '../../../server/features/notices/rejections.ts';
import { commands, isActive } from '../../../server/features/tasks/tables.ts';
import {
  entryId,
  type Finding,
  type FindingEntry,
  findingAsSeen,
} from '../../../shared/findings/finding.ts';
import type { InboxItem } from '../../../shared/inbox/api.ts';
import type { Notice } from '../../../shared/notices/notice.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { decideTask } from '../../../shared/tasks/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { Feature } from '../feature.ts';
import { ensure, NOTHING_UNSEEN, short } from '../invariant.ts';
import type { SimRequest } from '../tablet.ts';
import type { World } from '../world.ts';

/** As docs/findings.md has it: a reading that is no more than this much further out is no worse. */
const NO_WORSE = 1.25;

/** The entries that a view of a finding told of. Its page has the history up to the last that it lists. */
function knownFrom(view: Finding, arrived: FindingEntry[]): FindingEntry[] {
  const ids = new Set([...view.sightings, ...view.actions].map(entryId));
  return arrived.slice(0, arrived.findLastIndex((each) => ids.has(entryId(each))) + 1);
}

/** The same fault again, no worse and with no new words, tells nothing more. */
function tellsMore(entry: FindingEntry, known: FindingEntry[]): boolean {
  if (known.includes(entry)) return false;
  if (entry.kind !== 'sighting' || (entry.note && !entry.credits?.notes)) return true;
  return !known.some(
    (other) =>
      other.kind === 'sighting' &&
      other.abnormal === entry.abnormal &&
      entry.excess <= other.excess * NO_WORSE,
  );
}

/**
 * A supervisor reads the inbox and acts on it later, when it may be out of date. The books are kept
 * from what each view showed, and never from the product's own marks of what has been seen.
 */
export default function workingTheInbox(world: World): Feature {
  const { random, server } = world;
  const { db } = world.database;
  let view = { items: [] as InboxItem[], restores: 0 };

  function intentFor(item: InboxItem): Intent | undefined {
    if (item.noticeId) return { kind: 'notice.see', body: { noticeId: item.noticeId } };
    if (item.kind !== 'finding') return undefined;
    const seen = findingAsSeen(item.finding);
    const intents: Intent[] = [
      { kind: 'finding.acknowledge', body: seen },
      { kind: 'finding.assign', body: { ...seen, assignee: 'Fitter' } },
      { kind: 'finding.close', body: { ...seen, note: 'Mended' } },
    ];
    return random.pick('request', intents, ['acknowledge', 'assign', 'close']);
  }

  async function act(): Promise<void> {
    // A page that is open through a restore has read the inbox again within seconds.
    const { restores, deps } = server;
    if (random.chance('looks again', 0.65) || view.restores !== restores)
      view = { items: await readInbox(db, world.siteId, deps.now()), restores };
    const requests = view.items.flatMap((item) => {
      if (!random.chance('deals with it', 0.7)) return [];
      if (item.kind === 'task' && ['task_mismatch', 'task_late_match'].includes(item.reason)) {
        const { id: taskId, revision } = item.detail.task;
        const body = { revision, decision: { kind: 'see' } } as const;
        world.spawn(world.console(decideTask, { params: { siteId: world.siteId, taskId }, body }));
      }
      const intent = intentFor(item);
      if (!intent) return [];
      return world.consoleRequest(Object.assign(world.newRequest(intent), { saw: item }));
    });
    if (requests.length > 0) world.spawn(world.console(submitRequests, { body: { requests } }));
  }

  const requestOf = ({ requestId }: LogEvent): SimRequest | undefined =>
    world.requests.get(requestId ?? '');

  function account(what: string, id: string | null, isListed: boolean, wasSeen: boolean): void {
    ensure(isListed || wasSeen, NOTHING_UNSEEN, `Nobody has seen ${what} ${short(id)}.`);
    world.count('work', `${what} ${isListed ? 'in the inbox' : 'dealt with'}`);
  }

  async function checkFindings(inbox: InboxItem[], deeds: SimRequest[]): Promise<void> {
    const rows = await db
      .select()
      .from(findingEntries)
      .where(eq(findingEntries.siteId, world.siteId))
      .orderBy(findingEntries.seq);
    for (const { findingId, entry } of rows) {
      const isWords = entry.kind === 'comment' || entry.kind === 'report';
      if (!entry.stamp.tablet || !(isWords || entry.kind === 'sighting')) continue;
      const arrived = rows.filter((row) => row.findingId === findingId).map((row) => row.entry);
      const wasSeen = arrived.some((deed) => {
        const request = deeds.find(({ requestId }) => requestId === deed.stamp.requestId);
        if (!request?.intent.kind.startsWith('finding.')) return false;
        const { saw, intent } = request;
        if (saw?.kind === 'finding') return !tellsMore(entry, knownFrom(saw.finding, arrived));
        // The findings feature keeps no views, so its requests answer for the evidence that they name.
        const { evidenceId = entryId(deed) } = intent.body as { evidenceId?: string };
        const named = arrived.findIndex((each) => entryId(each) === evidenceId);
        return !tellsMore(entry, arrived.slice(0, named + 1));
      });
      const isListed = inbox.some(({ key }) => key === `finding/${findingId}`);
      account(isWords ? 'comment' : 'abnormal answer', entryId(entry), isListed, wasSeen);
    }
  }

  function checkNotices(inbox: InboxItem[], deeds: SimRequest[]): void {
    const noticesIn = (items: (InboxItem | undefined)[]) =>
      items.flatMap((item) => (item?.kind === 'notice' ? item.notice : []));
    const [listed, seen] = [noticesIn(inbox), noticesIn(deeds.map(({ saw }) => saw))];
    for (const event of server.events) {
      const { tablet, intent } = requestOf(event) ?? {};
      const { requestId, outcome, type, data } = event;
      if (!tablet || !intent) continue;
      if (outcome === 'rejected') {
        // It was applied once the site had what it lacked (R8).
        if (server.events.some((e) => e.requestId === requestId && e.outcome !== outcome)) continue;
        const id = rejectionNoticeId(event);
        const has = (notices: Notice[]): boolean => notices.some((each) => each.id === id);
        account('rejection', requestId, has(listed), has(seen));
        continue;
      }
      const { note, text, reason }: Record<string, unknown> = intent.body;
      const isOnRound = /^request\.(confirm|comment|sign|skip)$/.test(type);
      const words = note ?? text ?? reason;
      if (!isOnRound || !words || JSON.parse(data).abnormal) continue;
      const has = (notices: Notice[]): boolean =>
        notices.some((each) => each.id === requestId && each.text === words);
      account('note', requestId, has(listed), has(seen));
    }
  }

  async function checkTasks(inbox: InboxItem[]): Promise<void> {
    const lists = (taskId: string | null): boolean =>
      inbox.some(({ key }) => key === `task/${taskId}`);
    for (const event of server.events) {
      if (event.type !== 'task.mismatch' && event.type !== 'task.late_match') continue;
      // A decision names the revision that it was made on, and is refused if that is old.
      const wasSeen = server.events.some(
        ({ type, subject, seq }) =>
          type === 'task.mismatch_seen' && subject === event.subject && seq > event.seq,
      );
      account('mismatch', event.requestId, lists(event.subject), wasSeen);
    }
    const undelivered = await db
      .select()
      .from(commands)
      .where(and(eq(commands.siteId, world.siteId), isActive, isNull(commands.deliveredAtMs)));
    for (const { id, taskId } of undelivered)
      account('undelivered order', id, lists(taskId), false);
  }

  return {
    actions: {
      'deal with the inbox': { weight: 14, run: act },
      'ask for what only a supervisor may do': {
        weight: 1,
        run: (tablet) =>
          tablet.tap({ kind: 'notice.see', body: { noticeId: random.id('notice') } }),
      },
    },

    async checkServer() {
      // An order is given a while to reach its tablet before a supervisor is asked.
      const lastMs = Math.max(server.deps.now(), ...server.events.map(({ atMs }) => atMs));
      const inbox = await readInbox(db, world.siteId, lastMs + DAY_MS);
      const deeds = server.events.flatMap((event) => {
        const request = requestOf(event);
        return request && !request.tablet && event.outcome === 'accepted' ? request : [];
      });
      await checkFindings(inbox, deeds);
      checkNotices(inbox, deeds);
      await checkTasks(inbox);
    },
  };
}
