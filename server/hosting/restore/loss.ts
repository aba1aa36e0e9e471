import { and, eq, gt, ne } from 'drizzle-orm';
import { EVENTS, type EventData, type EventType } from '../../../shared/events/catalogue.ts';
import { endsSooner } from '../../../shared/operators/end-date.ts';
import type { TrailEntry } from '../../../shared/records/api.ts';
import type { Loss, LostWork } from '../../../shared/restores/api.ts';
import { LANGUAGES, type Language } from '../../../shared/words/languages.ts';
import { readPages } from '../../core/log/check-chain.ts';
import { type Decoded, decode } from '../../core/log/read-events.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { readSite } from '../../core/sites/site.ts';
import { catalogue } from '../../features/checklists/catalogue.ts';
import { trailEntries } from '../../features/records/trail-entries.ts';
import type { Db } from '../../platform/database.ts';

const MAX_LISTED = 200;
/** A restore carries these over, or they need no redoing. */
const NOT_TO_REDO: EventType[] = [
  'tablet.code_issued',
  'tablet.revoked',
  'alert_channel.removed',
  'api_token.revoked',
  'member.removed',
  'round.archived',
  'round.returned',
  'photo.stored',
  'work.waiting',
  'work.returned',
];
const CARRIED_FIELDS = ['pinReset', 'disabled', 'endDate', 'changes'];

export interface Lost {
  loss: Loss;
  /** The tablets' requests, by who made them and what they were about. */
  work: EventData<'work.lost'>[];
}

/** It enables an operator, or puts off their end date. */
function givesAccess({ disabled, changes = [] }: EventData<'operator.updated'>): boolean {
  const { from, to } = changes.find(({ field }) => field === 'endDate') ?? {};
  return disabled === false || endsSooner({ endDate: from as string }, { endDate: to as string });
}

function isToRedo({ type, actorKind, data }: Decoded): boolean {
  if (actorKind !== 'user' || NOT_TO_REDO.includes(type)) return false;
  if (type !== 'operator.updated') return true;
  const onlyCarried = (field: string): boolean => CARRIED_FIELDS.includes(field);
  const changed = [...Object.keys(data), ...(data.changes ?? []).map(({ field }) => field)];
  return givesAccess(data) || !changed.every(onlyCarried);
}

/** No tablet gives an operator access, so that is never taken for given back. */
function subjectOf({ type, subject, data }: Decoded): string | undefined {
  return type === 'operator.updated' && givesAccess(data) ? undefined : (subject ?? undefined);
}

function typeOfWork(type: EventType): LostWork['type'] {
  if (type === 'request.logbook.write') return 'logbook';
  const types = { findings: 'finding', tasks: 'task', handovers: 'handover' } as const;
  return types[EVENTS[type].group as keyof typeof types] ?? 'round';
}

/** The audit trail's words. They come from tables that may be damaged, and the loss is told without them. */
async function worded(
  db: Db,
  siteId: string,
  events: LogEvent[],
  lang: Language,
): Promise<(TrailEntry | undefined)[]> {
  try {
    const scope = { db, site: await readSite(db, siteId), lang };
    return await trailEntries(scope, catalogue(db, siteId, lang), events);
  } catch {
    return [];
  }
}

async function listToRedo(db: Db, siteId: string, events: LogEvent[]): Promise<Loss['toRedo']> {
  const trails = await Promise.all(LANGUAGES.map((lang) => worded(db, siteId, events, lang)));
  return events.map((event, index) => ({
    type: event.type,
    atMs: event.atMs,
    byName: event.actorName,
    about: trails[0]?.[index]?.subjectName ?? '',
    detail: Object.fromEntries(
      LANGUAGES.map((lang, at) => [lang, trails[at]?.[index]?.about ?? '']),
    ),
    subject: subjectOf(decode(event)),
  }));
}

/** What the database that is replaced holds after event `seq`, where the two logs part (R7). */
export async function lostSince(db: Db, siteId: string, seq: number): Promise<Lost> {
  const groups = new Map<string, { first: LogEvent; requestIds: string[] }>();
  const loss: Loss = { tabletRequests: 0, consoleChanges: 0, toRedo: [] };
  const listed: LogEvent[] = [];
  /** By the request that opened it. */
  const opened = new Map<string, LogEvent>();
  let receipt: LogEvent | undefined;
  const since = and(eq(log.siteId, siteId), gt(log.seq, seq), ne(log.type, 'request.rejected'));
  for await (const events of readPages(db, since)) {
    for (const event of events) {
      const decoded = decode(event);
      const { data } = decoded;
      if (decoded.type === 'finding.opened') opened.set(decoded.data.entry.stamp.requestId, event);
      if (event.requestId) receipt = event;
      // What a request caused, such as a finding's news, comes back or is redone with it.
      else if (event.atMs === receipt?.atMs && event.actorId === receipt.actorId) continue;
      if (event.requestId && 'by' in data && 'tablet' in data) {
        const key = `${event.subject}/${data.by.id}/${data.tablet?.id}`;
        if (!groups.has(key)) groups.set(key, { first: event, requestIds: [] });
        groups.get(key)?.requestIds.push(event.requestId);
        loss.tabletRequests++;
      } else if (isToRedo(decoded) && loss.consoleChanges++ < MAX_LISTED) listed.push(event);
    }
  }

  // An answer that opened a finding is named as that fault, and not only with its round.
  const parts = [...groups.values()]
    .flatMap(({ first, requestIds }) => [
      { first, requestIds: requestIds.filter((id) => !opened.has(id)) },
      ...requestIds.flatMap((id) => {
        const fault = opened.get(id);
        return fault ? { first: fault, requestIds: [id] } : [];
      }),
    ])
    .filter(({ requestIds }) => requestIds.length > 0);
  const firsts = parts.map(({ first }) => first);
  const entries = await worded(db, siteId, firsts, 'en');
  const work = parts.map(({ first, requestIds }, index) => {
    const {
      who = first.actorName,
      madeAtMs = first.atMs,
      tablet,
      subjectName,
    } = entries[index] ?? {};
    const named = { byName: who, tabletName: tablet, title: subjectName || undefined };
    return { ...named, type: typeOfWork(first.type), atMs: madeAtMs, requestIds };
  });
  return { loss: { ...loss, toRedo: await listToRedo(db, siteId, listed) }, work };
}
