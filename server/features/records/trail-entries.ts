import { sql } from 'drizzle-orm';
import type { Confirm, ConfirmBody } from '../../../shared/answers/answer.ts';
import { ownContribution } from '../../../shared/answers/contributions.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { valueText } from '../../../shared/checklists/value-text.ts';
import { EVENTS, type EventData, nameIn } from '../../../shared/events/catalogue.ts';
import { replacementText } from '../../../shared/readings/use-text.ts';
import type { TrailEntry } from '../../../shared/records/api.ts';
import { marksOf } from '../../../shared/records/marks.ts';
import { authorName, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { dataOf, decode, requestOf } from '../../core/log/read-events.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { stampOf } from '../../core/sync/receipts.ts';
import { wordsIn } from '../../core/words.ts';
import { memberships, users } from '../access/tables.ts';
import { creditedHistories } from '../answers/history.ts';
import type { Catalogue } from '../checklists/catalogue.ts';
import { checklists } from '../checklists/tables.ts';
import { devices } from '../devices/tables.ts';
import { findings } from '../findings/tables.ts';
import { operators } from '../operators/tables.ts';
import { rounds } from '../rounds/tables.ts';
import { particulars } from './particulars.ts';
import type { Scope } from './scope.ts';
import { versionChanges } from './version-changes.ts';

type Reader = Pick<Scope, 'db' | 'site' | 'lang'>;

/** By `seq`: those of the events' confirms that may repeat what another made (A1). */
async function creditedConfirms(
  { db, site }: Reader,
  events: LogEvent[],
): Promise<Map<number, Confirm>> {
  const later = events.filter(
    ({ type, request }) => type === 'request.confirm' && !request?.includes('"seen":[]'),
  );
  if (later.length === 0) return new Map();
  const histories = await creditedHistories(db, {
    siteId: site.id,
    roundIds: later.flatMap(({ subject }) => subject ?? []),
    checkIds: later.map((event) => dataOf<'request.confirm'>(event).checkId),
  });
  return new Map([...histories.values()].flat().map(({ confirm }) => [confirm.seq, confirm]));
}

/** A former member's name comes from the log, since `verify` no longer checks their account. */
async function subjectNames(
  { db, site }: Reader,
  events: LogEvent[],
): Promise<Map<string, string>> {
  const ids = sql.param([...new Set(events.flatMap(({ subject }) => subject ?? []))]);
  const here = sql`site_id = ${site.id} and id in (select id from wanted)`;
  const rows = await db.execute<{ id: string; name: string }>(sql`
    with wanted as (select unnest(${ids}::uuid[]) as id)
    select id::text, title as name from ${checklists} where ${here}
    union all select id::text, name from ${operators} where ${here}
    union all select id::text, name from ${devices} where ${here}
    union all select id::text, finding->>'title' from ${findings} where ${here}
    union all select id::text, name from ${users} join ${memberships} on user_id = id where ${here}
    union all select subject::text, data::json->>'name' from ${log}
      where site_id = ${site.id} and type = 'member.removed' and outcome is null and subject in (select id from wanted)
    union all select id::text, (
      select title from ${checklists} as c where c.site_id = r.site_id and c.id = r.checklist_id
    ) from ${rounds} as r where ${here}`);
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/** Puts events into words. */
export async function trailEntries(
  scope: Reader,
  versionOf: Catalogue,
  events: LogEvent[],
): Promise<TrailEntry[]> {
  const t = wordsIn(scope.lang);
  const names = await subjectNames(scope, events);

  const credited = await creditedConfirms(scope, events);

  async function answerText(event: LogEvent, body: ConfirmBody): Promise<string> {
    const { round, checkId, value, decimals } = body;
    const version = await versionOf(round.checklistId, round.checklistVersion);
    const place = version?.places.get(checkId);
    const givers = credited.get(event.seq)?.credits?.value?.map(authorName);
    let text = valueText(value, place?.check, t, decimals);
    if (body.replaced) text += ` · ${replacementText(body.replaced, t)}`;
    if (givers?.length) {
      text = t('common.aside', { text, aside: t('report.answerOf', { name: t.list(givers) }) });
    }
    if (!place) return text;
    const label = `${place.section.title} · ${recordedName(place)}`;
    return t('common.labelled', { label, text });
  }

  async function publishedText(
    checklistId: string,
    { version, basedOn = version - 1 }: EventData<'checklist.published'>,
  ): Promise<string[]> {
    const before = await versionOf(checklistId, basedOn);
    const after = await versionOf(checklistId, version);
    return before && after ? versionChanges(before.checklist, after.checklist, t) : [];
  }

  const entries: TrailEntry[] = [];
  for (const event of events) {
    const { seq, atMs, type, subject, outcome, hash } = event;
    const decoded = decode(event);
    const { data } = decoded;
    const request = outcome === 'rejected' ? undefined : requestOf(event);
    // News of a finding carries the stamp of the work that caused it.
    const cause = 'entry' in data ? data.entry.stamp : undefined;
    const stamp = request ? stampOf(event, request) : cause;
    const tablet = stamp?.tablet ?? ('tablet' in data ? data.tablet : undefined);
    const confirm = request?.kind === 'confirm' ? request.body : undefined;
    const later = credited.get(seq);
    const body =
      confirm && later ? { ...confirm, note: ownContribution(later).note } : request?.body;

    const about = particulars(decoded, body, t);
    if (confirm) about.unshift(await answerText(event, confirm));
    if (decoded.type === 'checklist.published' && subject)
      about.push(...(await publishedText(subject, decoded.data)));
    entries.push({
      ...{ seq, atMs, type, subject, outcome, hash, data: JSON.stringify(data) },
      group: EVENTS[type].group,
      who: stamp?.by.name ?? event.actorName,
      madeAtMs: stamp && trustedTimeMs(stamp),
      tablet: tablet?.name,
      subjectName: nameIn(data) ?? names.get(subject ?? '') ?? '',
      about: about.filter(Boolean).join(' · '),
      marks: marksOf({ ...stamp, bulk: confirm?.bulk }, t),
    });
  }
  return entries;
}
