import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import type { Confirm, ConfirmBody } from '../../../shared/answers/answer.ts';
import { ownContribution } from '../../../shared/answers/contributions.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { valueText } from '../../../shared/checklists/value-text.ts';
import { EVENTS, type EventData, nameIn } from '../../../shared/events/catalogue.ts';
import { canonicalJson } from '../../../shared/hash.ts';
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
import { detailsOf } from './event-details.ts';
import { particulars } from './particulars.ts';
import type { Scope } from './scope.ts';
import { siteClock } from './site-clock.ts';
import { versionChanges } from './version-changes.ts';

type Reader = Pick<Scope, 'db' | 'site' | 'lang'>;

interface Later {
  confirm: Confirm;
  /** The last of the confirms that it replaced. */
  before: Confirm | undefined;
}

/** By `seq`: those of the events' confirms that were made over another, and may repeat some of it (A1). */
async function laterConfirms(
  { db, site }: Reader,
  events: LogEvent[],
): Promise<Map<number, Later>> {
  const later = events.filter(
    ({ type, request }) => type === 'request.confirm' && !request?.includes('"seen":[]'),
  );
  if (later.length === 0) return new Map();
  const histories = await creditedHistories(db, {
    siteId: site.id,
    roundIds: later.flatMap(({ subject }) => subject ?? []),
    checkIds: later.map((event) => dataOf<'request.confirm'>(event).checkId),
  });
  const pairs = [...histories.values()].flatMap((history) =>
    history.map(({ confirm, seen }): [number, Later] => {
      const shown = history.filter(
        (each) => each.confirm.seq < confirm.seq && seen.includes(each.confirm.requestId),
      );
      const onRecord = shown.findLast(({ receipt }) => receipt.outcome === 'accepted');
      return [confirm.seq, { confirm, before: (onRecord ?? shown.at(-1))?.confirm }];
    }),
  );
  return new Map(pairs);
}

/** A former member's name comes from the log, since `verify` no longer checks their account. */
async function subjectNames(
  { db, site }: Reader,
  events: LogEvent[],
): Promise<Map<string, string>> {
  const vouchedFor = events.flatMap((event) => {
    const request = event.type === 'request.vouch' && requestOf(event);
    return request && request.kind === 'vouch' ? request.body.operatorId : [];
  });
  const wanted = [...new Set([...events.flatMap(({ subject }) => subject ?? []), ...vouchedFor])];
  const ids = sql.param(wanted);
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
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  const unnamed = wanted.filter((id) => !names.has(id));
  return new Map([...(await firstNames({ db, site }, unnamed)), ...names]);
}

/** A task, an outage or a notice has the name that its first event gave it. */
async function firstNames(
  { db, site }: Omit<Reader, 'lang'>,
  ids: string[],
): Promise<[string, string][]> {
  if (ids.length === 0) return [];
  const firsts = await db
    .selectDistinctOn([log.subject])
    .from(log)
    .where(and(eq(log.siteId, site.id), inArray(log.subject, ids), isNull(log.outcome)))
    .orderBy(log.subject, log.seq);
  return firsts.map((event) => {
    const { data } = decode(event);
    return [event.subject ?? '', nameIn(data) ?? ('sku' in data ? data.sku : '')];
  });
}

/** Puts events into words. */
export async function trailEntries(
  scope: Reader,
  versionOf: Catalogue,
  events: LogEvent[],
): Promise<TrailEntry[]> {
  const t = wordsIn(scope.lang);
  const time = siteClock(scope.site.timeZone).text;
  const names = await subjectNames(scope, events);

  const credited = await laterConfirms(scope, events);

  async function answerText(event: LogEvent, body: ConfirmBody): Promise<string> {
    const { round, checkId, value, decimals } = body;
    const version = await versionOf(round.checklistId, round.checklistVersion);
    const place = version?.places.get(checkId);
    const { confirm, before } = credited.get(event.seq) ?? {};
    const givers = confirm?.credits?.value?.map(authorName);
    let text = valueText(value, place?.check, t, decimals);
    if (before && canonicalJson(before.value) !== canonicalJson(value)) {
      const asked = await versionOf(round.checklistId, before.checklistVersion);
      const was = valueText(before.value, asked?.places.get(checkId)?.check, t, before.decimals);
      text = `${was} → ${text}`;
    }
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
    const later = credited.get(seq)?.confirm;
    const body =
      confirm && later ? { ...confirm, note: ownContribution(later).note } : request?.body;

    const about = [
      ...particulars(decoded, body, t),
      ...detailsOf(decoded, body, { t, time, names }),
    ];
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
