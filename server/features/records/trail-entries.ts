import { sql } from 'drizzle-orm';
import type { Confirm, ConfirmBody } from '../../../shared/answers/answer.ts';
import { ownContribution } from '../../../shared/answers/contributions.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { valueText } from '../../../shared/checklists/value-text.ts';
import { EVENTS } from '../../../shared/events/catalogue.ts';
import type { TrailEntry } from '../../../shared/records/api.ts';
import { marksOf } from '../../../shared/records/marks.ts';
import { authorName, type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Label } from '../../../shared/words/words.ts';
import { dataOf, requestOf } from '../../core/log/read-events.ts';
import type { LogEvent } from '../../core/log/tables.ts';
import { stampOf } from '../../core/sync/receipts.ts';
import { wordsIn } from '../../core/words.ts';
import { users } from '../access/tables.ts';
import { creditedHistories } from '../answers/history.ts';
import type { Catalogue } from '../checklists/catalogue.ts';
import { checklists } from '../checklists/tables.ts';
import { devices } from '../devices/tables.ts';
import { findings } from '../findings/tables.ts';
import { operators } from '../operators/tables.ts';
import { rounds } from '../rounds/tables.ts';
import type { Scope } from './scope.ts';

type Facts = Record<string, unknown>;

/** The fields of an event's data, or of its request, that people wrote or can read. */
const NAMING = ['title', 'name', 'section'];
const TELLING = ['scheduleName', 'assignee', 'text', 'note', 'reason'];

const GRADES: Record<string, Label> = {
  low: 'severity.named.low',
  medium: 'severity.named.medium',
  high: 'severity.named.high',
  viewer: 'role.viewer',
  supervisor: 'role.supervisor',
  admin: 'role.admin',
};

/** What a change did, where its name alone would not say. */
const CHANGES: [field: string, value: unknown, word: Label][] = [
  ['disabled', true, 'flag.disabled_operator'],
  ['disabled', false, 'trail.change.enabledOperator'],
  ['pinReset', true, 'trail.change.pinReset'],
  ['parked', true, 'trail.change.parked'],
  ['scope', 'events', 'trail.scope.events'],
  ['scope', 'read', 'trail.scope.read'],
  ['scope', 'write', 'trail.scope.write'],
];

function textsOf(facts: Facts, fields: string[]): string[] {
  return fields.map((field) => facts[field]).filter((value) => typeof value === 'string');
}

/** By `seq`: those of the events' confirms that may repeat what another made (A1). */
async function creditedConfirms(
  { db, site }: Scope,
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

async function subjectNames({ db, site }: Scope, events: LogEvent[]): Promise<Map<string, string>> {
  const ids = sql.param([...new Set(events.flatMap(({ subject }) => subject ?? []))]);
  const here = sql`site_id = ${site.id} and id in (select id from wanted)`;
  const rows = await db.execute<{ id: string; name: string }>(sql`
    with wanted as (select unnest(${ids}::uuid[]) as id)
    select id::text, title as name from ${checklists} where ${here}
    union all select id::text, name from ${operators} where ${here}
    union all select id::text, name from ${devices} where ${here}
    union all select id::text, finding->>'title' from ${findings} where ${here}
    union all select id::text, name from ${users} where id::text in (select id::text from wanted)
    union all select id::text, (
      select title from ${checklists} as c where c.site_id = r.site_id and c.id = r.checklist_id
    ) from ${rounds} as r where ${here}`);
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/** Puts events into words. */
export async function trailEntries(
  scope: Scope,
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
    if (givers?.length) {
      text = t('common.aside', { text, aside: t('report.answerOf', { name: t.list(givers) }) });
    }
    if (!place) return text;
    const label = `${place.section.title} · ${checkName(place.check)}`;
    return t('common.labelled', { label, text });
  }

  const entries: TrailEntry[] = [];
  for (const event of events) {
    const { seq, atMs, type, subject, outcome, hash } = event;
    const data: Facts = dataOf(event);
    // News of a finding carries the stamp of the work that caused it.
    const cause = data.entry as { stamp?: Stamp } | undefined;
    const rejected = outcome === 'rejected';
    const request = rejected ? undefined : requestOf(event);
    const stamp = request ? stampOf(event, request) : cause?.stamp;
    const { by, tablet, flags, paper }: Partial<Stamp> = stamp ?? data;
    const confirm = request?.kind === 'confirm' ? request.body : undefined;
    const facts: Facts = { ...data, ...request?.body };
    const later = credited.get(seq);
    if (later) facts.note = ownContribution(later).note;

    const about = rejected ? textsOf(data, ['detail']) : textsOf(facts, TELLING);
    for (const [field, value, word] of CHANGES) if (data[field] === value) about.push(t(word));
    const grade = GRADES[String(facts.severity ?? facts.role)];
    if (grade) about.unshift(t(grade));
    if (confirm) about.unshift(await answerText(event, confirm));
    if (type.startsWith('site.')) about.push(...textsOf(data, ['timeZone']));
    if (type === 'checklist.published')
      about.unshift(t('term.versionNumber', { version: Number(data.version) }));
    entries.push({
      ...{ seq, atMs, type, subject, outcome, hash, data: JSON.stringify(data) },
      group: EVENTS[type].group,
      who: by?.name ?? event.actorName,
      madeAtMs: stamp && trustedTimeMs(stamp),
      tablet: tablet?.name,
      subjectName: textsOf(data, NAMING)[0] ?? names.get(subject ?? '') ?? '',
      about: about.filter(Boolean).join(' · '),
      marks: marksOf({ flags, bulk: confirm?.bulk, paper }, t),
    });
  }
  return entries;
}
