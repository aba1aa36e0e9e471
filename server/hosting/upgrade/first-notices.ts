import { randomUUID } from 'node:crypto';
import { and, eq, gte, sql } from 'drizzle-orm';
import type { Notice } from '../../../shared/notices/notice.ts';
import { noteIn, noteOn } from '../../../shared/rounds/notes.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { log } from '../../core/log/tables.ts';
import { type SiteWrite, SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { creditedHistories } from '../../features/answers/history.ts';
import { catalogue } from '../../features/checklists/catalogue.ts';
import { noticeRejections } from '../../features/notices/rejections.ts';
import { raiseNotices } from '../../features/notices/store.ts';
import { roundEntries, rounds } from '../../features/rounds/tables.ts';
import { missedMarks } from '../../features/schedules/tables.ts';
import { noticeWindows } from '../../features/windows/pressing.ts';
import { windowsBetween } from '../../features/windows/windows.ts';
import type { Db } from '../../platform/database.ts';

const WEEK_MS = 7 * DAY_MS;

async function notesSince({ tx, site }: SiteWrite, sinceMs: number): Promise<Notice[]> {
  const siteId = site.id;
  const versions = catalogue(tx, siteId);
  const active = await tx
    .select({ id: rounds.id })
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), gte(rounds.activeAtMs, sinceMs)));
  const notes: (Notice | undefined)[] = [];
  for (const { id } of active) {
    const histories = await creditedHistories(tx, { siteId, roundIds: [id] });
    for (const { confirm, body } of [...histories.values()].flat()) {
      const version = await versions(body.round.checklistId, confirm.checklistVersion);
      const place = version?.places.get(body.checkId);
      if (place && confirm.receivedAtMs >= sinceMs) notes.push(noteOn(id, place, confirm));
    }
    const ofRound = and(eq(roundEntries.siteId, siteId), eq(roundEntries.roundId, id));
    for (const { entry } of await tx.select().from(roundEntries).where(ofRound)) {
      const { checklistId, checklistVersion } = entry.body.round;
      const version = await versions(checklistId, checklistVersion);
      if (version && entry.stamp.receivedAtMs >= sinceMs)
        notes.push(noteIn(entry, version.checklist));
    }
  }
  return notes.filter((note) => note !== undefined);
}

async function noticeLastWeek(write: SiteWrite): Promise<void> {
  const { tx, site, nowMs } = write;
  const sinceMs = nowMs - WEEK_MS;
  await raiseNotices(write, await notesSince(write, sinceMs));

  const isRejected = and(
    eq(log.siteId, site.id),
    sql`outcome = 'rejected'`,
    gte(log.atMs, sinceMs),
  );
  await noticeRejections(write, await tx.select().from(log).where(isRejected).orderBy(log.seq));

  // The search for missed rounds sees to those after its mark.
  const [mark] = await tx.select().from(missedMarks).where(eq(missedMarks.siteId, site.id));
  const windows = await windowsBetween(tx, site.id, sinceMs, nowMs, nowMs);
  await noticeWindows(
    write,
    windows.filter(({ missedAtMs }) => missedAtMs <= (mark?.throughMs ?? 0)),
  );
}

/** 0.1.0 kept no record of what had been seen. The inbox starts with a week, which a person can read. */
export async function raiseFirstNotices(db: Db): Promise<void> {
  const deps = { db, now: Date.now, newId: randomUUID };
  for (const { id } of await db.select({ id: sites.id }).from(sites))
    await writeSite(deps, id, SYSTEM, noticeLastWeek);
}
