import { and, eq, gte, lt, not, or, type SQL, sql } from 'drizzle-orm';
import type { Confirm } from '../../../shared/answers/answer.ts';
import {
  enteredOf,
  standingOf,
  type WorkedOn,
  workOutRound,
} from '../../../shared/calculations/in-round.ts';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { assessRound } from '../../../shared/rounds/assess.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { found } from '../../core/api/route.ts';
import { answers } from '../answers/tables.ts';
import { type Catalogue, catalogue, type IndexedVersion } from '../checklists/catalogue.ts';
import type { Setting } from '../rounds/assess.ts';
import { type RoundRow, rounds } from '../rounds/tables.ts';
import { isOneOf } from '../windows/long-rounds.ts';
import type { Scope } from './scope.ts';

const PAGE_ROUNDS = 200;
/** A step this size holds the main thread for a few milliseconds. */
const STEP_ANSWERS = 1000;

export interface PlacedAnswer {
  /** The latest confirm behind the answer, and all of them. */
  confirm: Confirm;
  standing: Confirm[];
  conflicts: Confirm[];
  /** As it was in the version that it was answered on. */
  place: Place;
  /** For a derived check. Its confirms are then as `standingOf` gives them. */
  worked?: WorkedOn;
}

/** A round with its answers, in the checklist's order. */
export interface AnsweredRound extends Pick<RoundRow, 'round' | 'oversight' | 'atMs'> {
  title: string;
  versions: IndexedVersion[];
  answers: PlacedAnswer[];
}

type Stored = [checkId: string, standing: Confirm[], conflicts: Confirm[]];

export function roundsIn(
  { site, fromMs, toMs, filed }: Scope,
  checklistId?: string,
): SQL | undefined {
  const opened = and(gte(rounds.atMs, fromMs), lt(rounds.atMs, toMs));
  const filedHere = [...filed].flatMap(([id, atMs]) => (fromMs <= atMs && atMs < toMs ? id : []));
  return and(
    eq(rounds.siteId, site.id),
    checklistId ? eq(rounds.checklistId, checklistId) : undefined,
    filed.size === 0
      ? opened
      : or(and(opened, not(isOneOf([...filed.keys()]))), isOneOf(filedHere)),
  );
}

/** The ids of the rounds, in batches of about `STEP_ANSWERS` answers. */
async function* stepsOfRounds(
  scope: Scope,
  versionOf: Catalogue,
  checklistId?: string,
): AsyncGenerator<string[]> {
  const { id, atMs, firstSeq } = rounds;
  const version = sql<number>`(${rounds.round}->'checklistVersions'->>0)::int`;
  let step: string[] = [];
  let checkCount = 0;
  let last: Pick<RoundRow, 'atMs' | 'firstSeq'> | undefined;
  do {
    const later: SQL | undefined =
      last &&
      and(gte(atMs, last.atMs), sql`(${atMs}, ${firstSeq}) > (${last.atMs}, ${last.firstSeq})`);
    const page = await scope.db
      .select({ id, atMs, firstSeq, version, checklistId: rounds.checklistId })
      .from(rounds)
      .where(and(roundsIn(scope, checklistId), later))
      .orderBy(atMs, firstSeq)
      .limit(PAGE_ROUNDS);
    for (const row of page) {
      step.push(row.id);
      checkCount += found(await versionOf(row.checklistId, row.version)).places.size;
      if (checkCount < STEP_ANSWERS) continue;
      yield step;
      [step, checkCount] = [[], 0];
    }
    last = page[PAGE_ROUNDS - 1];
  } while (last);
  if (step.length > 0) yield step;
}

function inOrder(versions: IndexedVersion[], stored: Stored[]): PlacedAnswer[] {
  const byCheck = new Map(stored.map(([id, standing, conflicts]) => [id, { standing, conflicts }]));
  const derived = workOutRound(
    versions.map(({ checklist }) => checklist),
    { enteredFor: (checkId) => enteredOf(byCheck.get(checkId)) },
  );
  const ordered: PlacedAnswer[] = [];
  for (const { checklist, places } of versions) {
    for (const [checkId, place] of places) {
      const { standing: own = [], conflicts = [] } = byCheck.get(checkId) ?? {};
      const worked = derived.get(checkId);
      const standing = worked ? standingOf(worked, (id) => byCheck.get(id)?.standing ?? []) : own;
      const confirm = standing.at(-1);
      if (confirm?.checklistVersion !== checklist.version) continue;
      ordered.push({ confirm, standing, conflicts, place, worked });
    }
  }
  return ordered;
}

async function readRounds(
  { db, site, filed }: Scope,
  versionOf: Catalogue,
  ids: string[],
): Promise<AnsweredRound[]> {
  // One value for each round, since a row for each answer costs the driver several times as much.
  const stored = sql<Stored[] | null>`(
    select json_agg(json_build_array(a.check_id, a.standing, a.conflicts))
    from ${answers} as a where a.site_id = ${site.id} and a.round_id = ${rounds}.id)`;
  const rows = await db
    .select({ round: rounds.round, oversight: rounds.oversight, atMs: rounds.atMs, stored })
    .from(rounds)
    .where(and(eq(rounds.siteId, site.id), isOneOf(ids)));
  for (const row of rows) row.atMs = filed.get(row.round.id) ?? row.atMs;
  rows.sort((a, b) => a.atMs - b.atMs || a.round.started.seq - b.round.started.seq);

  const batch: AnsweredRound[] = [];
  for (const { stored, ...row } of rows) {
    const versions: IndexedVersion[] = [];
    for (const version of row.round.checklistVersions) {
      versions.push(found(await versionOf(row.round.checklistId, version)));
    }
    const { title } = found(versions[0]).checklist;
    batch.push({ ...row, title, versions, answers: inOrder(versions, stored ?? []) });
  }
  return batch;
}

/** `setting` is from `roundSettings`. */
export function assessAnswered(
  { answers }: AnsweredRound,
  setting: Setting,
): ReturnType<typeof assessRound> {
  const given = answers.filter(({ place }) => !isCalculated(place.check));
  const byCheck = new Map(given.map((answer) => [answer.place.check.id, answer]));
  return assessRound({
    ...setting,
    valueOf: (checkId) => byCheck.get(checkId)?.confirm.value ?? null,
    isAbnormal: (checkId) =>
      byCheck.get(checkId)?.standing.some(({ abnormal }) => abnormal) ?? false,
    enteredFor: (checkId) => enteredOf(byCheck.get(checkId)),
  });
}

/** The period's rounds, oldest first, in small steps. Each is read while the one before is used. */
export async function* answeredRoundsIn(
  scope: Scope,
  checklistId?: string,
  language?: Language,
): AsyncGenerator<AnsweredRound[]> {
  const versionOf = catalogue(scope.db, scope.site.id, language);
  let previous: Promise<AnsweredRound[]> | undefined;
  for await (const ids of stepsOfRounds(scope, versionOf, checklistId)) {
    const next = readRounds(scope, versionOf, ids);
    // A failure is thrown where this is awaited. If the reader stops first, it is ignored.
    next.catch(() => {});
    if (previous) yield await previous;
    previous = next;
  }
  if (previous) yield await previous;
}
