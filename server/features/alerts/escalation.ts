// A High finding that nobody acknowledges is told again, and then down the chain. How far each has
// got is read from the log, under the site's lock, so a step is taken once and outlasts a restart.
import { and, eq, inArray, sql } from 'drizzle-orm';
import { chainOf, type Raising, waitMinutes } from '../../../shared/alerts/chain.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import { type Finding, findingRef } from '../../../shared/findings/finding.ts';
import { notesOn } from '../../../shared/findings/job.ts';
import { isAtLeast } from '../../../shared/inbox/need.ts';
import { findingNeed } from '../../../shared/inbox/rule.ts';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { findings, isRaised } from '../findings/tables.ts';
import { channelsOf, withDefaults } from './channels.ts';
import { alertChannels, type ChannelRow } from './tables.ts';

const HISTORY = [
  'finding.opened',
  'finding.worsened',
  'finding.remarked',
  'finding.escalated',
] as const;
type History = Decoded<(typeof HISTORY)[number]>[];
type Escalation = { subject: string; data: EventData<'finding.escalated'> };

const NOTES_TOLD = 3;

/** The finding as it now stands, with the latest reading if it has one. */
function newsOf(
  finding: Finding,
  { data }: Decoded<Raising>,
): EventData<'finding.opened'> & Pick<Escalation['data'], 'notes'> {
  const { id: _, ...ref } = findingRef(finding);
  const report = finding.actions.find(({ kind }) => kind === 'report');
  const entry = finding.sightings.at(-1) ?? ('cause' in data ? data.entry : (report ?? data.entry));
  const notes = notesOn(finding).filter(({ note }) => note !== entry.note);
  const cause = 'cause' in data ? data.cause : 'opened';
  return { ...ref, cause, entry, notes: notes.slice(-NOTES_TOLD).reverse() };
}

/** A remark does not start a chain that is under way again, or a run of them would hold it at the top. */
function startOfChain(history: History): Decoded<Raising> | undefined {
  const lastStep = history.filter((event) => event.type === 'finding.escalated').at(-1);
  return history
    .filter((event) => event.type !== 'finding.escalated')
    .filter(
      ({ seq, type, data }) =>
        type !== 'finding.remarked' || data.wasSeen || seq === lastStep?.data.raisedSeq,
    )
    .at(-1);
}

function dueStep(
  finding: Finding,
  history: History,
  all: ChannelRow[],
  nowMs: number,
  raising = startOfChain(history),
): Escalation | undefined {
  const need = findingNeed(finding);
  if (!need || !isAtLeast(need.urgency, 'high') || !raising) return undefined;
  const taken = history
    .filter((event) => event.type === 'finding.escalated')
    .filter(({ seq }) => seq > raising.seq);
  const reached = taken.flatMap(({ data }) => data.channels.map(({ id }) => id));
  const channels = all.filter((each) => each.escalatesAfterSeq < raising.seq).map(withDefaults);
  const { again, next } = chainOf(channels, raising.type, need.urgency);

  const last = taken.at(-1);
  const step = !last && again.length > 0 ? 'again' : 'next';
  const untold = next.map((group) => group.filter(({ id }) => !reached.includes(id)));
  const to = step === 'again' ? again : untold.find((group) => group.length > 0);
  if (!to) {
    // The chain has ended, so what has been added since gets one of its own.
    const remark = history
      .filter((event) => event.type === 'finding.remarked')
      .find(({ seq }) => seq > (last ?? raising).seq);
    return remark && dueStep(finding, history, all, nowMs, remark);
  }
  const before = last
    ? channels.filter(({ id }) => last.data.channels.some((each) => each.id === id))
    : again;
  // From when the server had it, so that a channel which is down delays nothing. The difference is
  // taken either way, or a clock that had been ahead would hold it back until that time came.
  if (Math.abs(nowMs - (last ?? raising).atMs) < waitMinutes(before) * MINUTE_MS) return undefined;

  return {
    subject: finding.id,
    data: {
      ...newsOf(finding, raising),
      ...{ raisedSeq: raising.seq, step },
      minutes: Math.floor(Math.abs(nowMs - raising.atMs) / MINUTE_MS),
      channels: to.map(({ id, name }) => ({ id, name })),
      since: finding.closed ? 'closed' : finding.corrected && 'corrected',
    },
  };
}

async function dueEscalations(db: Db, siteId: string, nowMs: number): Promise<Escalation[]> {
  const isHigh = sql`finding ->> 'severity' = 'high' or finding -> 'sightings' -> -1 ? 'critical'`;
  const waiting = await db
    .select({ finding: findings.finding })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), isRaised, sql`(${isHigh})`));
  if (waiting.length === 0) return [];

  const ids = waiting.map(({ finding }) => finding.id);
  const histories = new Map(ids.map((id): [string | null, History] => [id, []]));
  for (const event of await readEvents(db, siteId, HISTORY, inArray(log.subject, ids)))
    histories.get(event.subject)?.push(event);
  const channels = await channelsOf(db, siteId);
  return waiting.flatMap(
    ({ finding }) => dueStep(finding, histories.get(finding.id) ?? [], channels, nowMs) ?? [],
  );
}

export const escalationWork: TimedWork = {
  name: 'escalation',
  everyMs: 15 * SECOND_MS,
  async run(deps, stopping) {
    // Only a site with something to log is locked, and it is searched again under the lock.
    const siteIds: string[] = [];
    const alerted = await deps.db.selectDistinct({ id: alertChannels.siteId }).from(alertChannels);
    for (const { id } of alerted)
      if ((await dueEscalations(deps.db, id, deps.now())).length > 0) siteIds.push(id);
    await writeEachSite(deps, 'escalation', siteIds, stopping, async (write) => {
      for (const due of await dueEscalations(write.tx, write.site.id, write.nowMs))
        write.append({ type: 'finding.escalated', ...due });
    });
  },
};
