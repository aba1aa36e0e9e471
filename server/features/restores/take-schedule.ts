import * as z from 'zod';
import { canonicalJson } from '../../../shared/hash.ts';
import { KEEP_SETTLED_MS } from '../../../shared/protocol/given-back.ts';
import { planSchema, type Schedule, scheduleSchema } from '../../../shared/schedules/schedule.ts';
import { epochMs, uuid } from '../../../shared/text.ts';
import { isTimeZone } from '../../../shared/time.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { checklists } from '../checklists/tables.ts';
import { lastEdit, siteChanges } from '../schedules/schedules.ts';
import { type Edit, missedMarks, schedules } from '../schedules/tables.ts';
import { changedAtMs } from './seal-rows.ts';
import type { Provenance, Taker } from './taker.ts';

type Save = Omit<Edit, 'seq'>;
type State = Pick<Edit, 'plan' | 'status'>;

const revisionSchema = planSchema.extend({
  timeZone: z.string().refine(isTimeZone),
  fromMs: epochMs,
  untilMs: epochMs.optional(),
});

function isSame(a: State | undefined, b: State): boolean {
  return canonicalJson([a?.plan ?? null, a?.status ?? null]) === canonicalJson([b.plan, b.status]);
}

/** Saves that would make these revisions, from `sinceMs` on. */
function savesOf({ revisions }: Schedule, sinceMs: number): Save[] {
  return revisions.flatMap(({ timeZone, fromMs, untilMs, ...plan }, index): Save[] => {
    if ((untilMs ?? Infinity) <= sinceMs) return [];
    const start: Save = { atMs: Math.max(fromMs, sinceMs), plan, status: 'active', timeZone };
    const goesOn = untilMs === undefined || untilMs === revisions[index + 1]?.fromMs;
    return goesOn ? [start] : [start, { atMs: untilMs, plan, status: 'paused' }];
  });
}

/** Gives each save its place among the changes to its site, which the log orders by `seq`. */
async function placed(write: SiteWrite, saves: Save[], afterSeq: number): Promise<Edit[]> {
  const changes = await siteChanges(write.tx, write.site.id);
  return saves.map(({ timeZone, ...save }) => {
    const before = changes.findLast(({ atMs }) => atMs <= save.atMs);
    const seq = save.atMs >= write.nowMs ? write.head().seq : Math.max(afterSeq, before?.seq ?? 0);
    return seq === 0 ? { ...save, seq, timeZone } : { ...save, seq };
  });
}

async function take(write: SiteWrite, given: Schedule, provenance: Provenance): Promise<void> {
  const { asOfMs, unproved, undoneAtMs } = provenance;
  const { id, checklistId, plan } = given;
  const { nowMs, site } = write;
  const stored = await write.find(schedules, { id });
  const last = stored && lastEdit(stored);
  if (!(await write.find(checklists, { id: checklistId }))) return;
  if (stored) {
    const isChanged = given.version > stored.edits.length || !isSame(last, given);
    if (undoneAtMs || !isChanged || asOfMs <= (await changedAtMs(write, stored))) return;
  }

  // Older windows would all count as missed, since no tablet still holds their rounds.
  const saves = savesOf(given, unproved ? nowMs - KEEP_SETTLED_MS : 0).filter(
    ({ atMs }) => atMs > (last?.atMs ?? -1) && atMs < nowMs,
  );
  const status = undoneAtMs ? 'ended' : given.status;
  if (!isSame(saves.at(-1) ?? last, { plan, status }))
    saves.push({ atMs: undoneAtMs ?? nowMs, plan, status });
  if (saves.length === 0) return;

  const data = { title: plan.name, asOfMs, unproved };
  write.append({ type: 'schedule.returned', subject: id, data });
  const edits = [...(stored?.edits ?? []), ...(await placed(write, saves, last?.seq ?? 0))];
  await write.save(schedules, [{ id, checklistId, edits: edits as [Edit, ...Edit[]] }]);
  // Its past rounds are still on their way back, so they raise no alerts.
  await write.tx
    .insert(missedMarks)
    .values({ siteId: site.id, throughMs: nowMs })
    .onConflictDoNothing();
}

export const scheduleTaker: Taker<Schedule> = {
  schema: scheduleSchema.extend({
    id: uuid,
    checklistId: uuid,
    revisions: z.array(revisionSchema).max(10_000),
  }),
  need: ({ id }) => `schedule/${id}`,
  title: ({ plan }) => plan.name,
  fillsGap: async ({ find }, { id }) => !(await find(schedules, { id })),
  take,
};
