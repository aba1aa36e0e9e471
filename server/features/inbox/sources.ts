import { and, eq, or } from 'drizzle-orm';
import type { InboxKind, ItemOfKind } from '../../../shared/inbox/api.ts';
import type { Need } from '../../../shared/inbox/need.ts';
import {
  alertingNeed,
  channelNeed,
  conflictNeed,
  findingNeed,
  handoverNeed,
  noticeNeed,
  roundNeed,
  STANDING_NEEDS,
  tabletNeed,
  taskNeed,
  windowNeed,
} from '../../../shared/inbox/rule.ts';
import type { Notice } from '../../../shared/notices/notice.ts';
import { troublesOf } from '../../../shared/storage/troubles.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { channelsOf, viewOf } from '../alerts/channels.ts';
import { checklists } from '../checklists/tables.ts';
import { devicesOf } from '../devices/devices.ts';
import { findings, isOpen, isRaised } from '../findings/tables.ts';
import { handovers } from '../handover/tables.ts';
import { needsOfSite } from '../restores/needs.ts';
import { readRecovery } from '../restores/recovery.ts';
import { openConflicts } from '../rounds/conflicts.ts';
import { hasUnvouchedWork, isAmended, rounds } from '../rounds/tables.ts';
import { readStorage } from '../storage/status.ts';
import { detailsOf } from '../tasks/details.ts';
import { hasUnseenMismatch, isUnfinished, tasks } from '../tasks/tables.ts';
import { pressingWindows } from '../windows/pressing.ts';
import { unreachedAt } from '../windows/unreached.ts';

/** One snapshot of one site. */
export interface Looking {
  db: Db;
  siteId: string;
  nowMs: number;
  unseen: Notice[];
}

/** What may need a person: its id, what the rule says of it, and what its item shows. */
type Candidate<Kind extends InboxKind> = [
  id: string,
  need: Need | undefined,
  subject: Omit<ItemOfKind<Kind>, keyof Need | 'key' | 'kind'>,
];

/** Each reads only what is open, by an index, so the inbox costs no more as the years go by. */
export const SOURCES: { [Kind in InboxKind]: (at: Looking) => Promise<Candidate<Kind>[]> } = {
  async finding({ db, siteId }) {
    const live = await db
      .select({ finding: findings.finding })
      .from(findings)
      .where(and(eq(findings.siteId, siteId), or(isOpen, isRaised)));
    return live.map(({ finding }) => [finding.id, findingNeed(finding), { finding }]);
  },

  async notice({ unseen }) {
    return unseen.map((notice) => [notice.id, noticeNeed(notice), { notice, noticeId: notice.id }]);
  },

  async task(at) {
    const open = await at.db
      .select()
      .from(tasks)
      .where(and(eq(tasks.siteId, at.siteId), or(isUnfinished, hasUnseenMismatch)));
    const details = open.length > 0 ? await detailsOf(at, open) : [];
    return details.map((detail) => [detail.task.id, taskNeed(detail, at.nowMs), { detail }]);
  },

  async window({ db, siteId, nowMs, unseen }) {
    const pressing = await pressingWindows(db, siteId, nowMs, unseen);
    return pressing.map((each) => [each.window.roundId, windowNeed(each.window), each]);
  },

  async round({ db, siteId }) {
    const { id, oversight, atMs } = rounds;
    const unsettled = await db
      .select({ id, oversight, atMs, title: checklists.title })
      .from(rounds)
      .innerJoin(
        checklists,
        and(eq(checklists.siteId, siteId), eq(checklists.id, rounds.checklistId)),
      )
      .where(and(eq(rounds.siteId, siteId), or(hasUnvouchedWork, isAmended)));
    return unsettled.map(({ atMs, ...round }) => [
      round.id,
      roundNeed(round.oversight, atMs),
      round,
    ]);
  },

  async conflict({ db, siteId }) {
    return (await openConflicts(db, siteId)).map(({ conflict }) => {
      const { answer } = conflict;
      return [`${answer.roundId}/${answer.checkId}`, conflictNeed(answer), { conflict }];
    });
  },

  async handover({ db, siteId, nowMs }) {
    const carried = await db
      .select({ handover: handovers.handover })
      .from(handovers)
      .where(and(eq(handovers.siteId, siteId), eq(handovers.archived, false)));
    const all = carried.map(({ handover }) => handover);
    return all.map((handover) => {
      const { sheet: _, ...shown } = handover;
      return [handover.id, handoverNeed(handover, nowMs, all), { handover: shown }];
    });
  },

  async tablet({ db, siteId, nowMs }) {
    const tablets = await devicesOf(db, siteId);
    return tablets.map((tablet) => [tablet.id, tabletNeed(tablet, nowMs), { tablet }]);
  },

  async channel({ db, siteId, nowMs }) {
    return (await channelsOf(db, siteId)).map(viewOf).map((channel) => {
      const { id, name, failure, setAside } = channel;
      // The addresses are for admins only.
      const { kind, code } = failure ?? setAside[0]?.failure ?? {};
      return [id, channelNeed(channel, nowMs), { name, failure: kind ? { kind, code } : null }];
    });
  },

  async alerting({ db, siteId, nowMs }) {
    if (await db.$count(sites, and(eq(sites.id, siteId), eq(sites.sample, true)))) return [];
    const channels = (await channelsOf(db, siteId)).map(viewOf);
    return [[siteId, alertingNeed(channels, await devicesOf(db, siteId), nowMs), {}]];
  },

  async unreached({ db, siteId, nowMs }) {
    return (await unreachedAt(db, siteId)).map(({ checklistId: id, title, checks }) => [
      id,
      { ...STANDING_NEEDS.unreached, sinceMs: nowMs },
      { id, title, count: checks.length },
    ]);
  },

  async server({ db, nowMs }) {
    const storage = await readStorage(db);
    const need = { ...STANDING_NEEDS.server, sinceMs: nowMs };
    return (storage ? troublesOf(storage) : []).map((report) => [report.trouble, need, { report }]);
  },

  async waiting({ db, siteId }) {
    const first = (await needsOfSite(db, siteId)).find(({ refused }) => !refused);
    return first ? [[siteId, { ...STANDING_NEEDS.waiting, sinceMs: first.sinceMs }, {}]] : [];
  },

  async recovery({ db, siteId, nowMs }) {
    const recovery = await readRecovery(db, siteId, nowMs);
    const sinceMs = recovery?.restore?.atMs ?? nowMs;
    return recovery ? [[siteId, { ...STANDING_NEEDS.recovery, sinceMs }, {}]] : [];
  },
};
