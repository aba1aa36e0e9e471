import { and, eq, inArray, sql } from 'drizzle-orm';
import { answerKey } from '../../../shared/answers/answer.ts';
import { linksIn } from '../../../shared/checklists/formulas/links.ts';
import type { ReadRound } from '../../../shared/readings/reading.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Db } from '../../platform/database.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { checklistVersions } from '../checklists/tables.ts';
import { toVersion } from '../checklists/versions.ts';

export interface ReadingsWanted {
  siteId: string;
  checklistId: string;
  rounds: Pick<Round, 'id' | 'finished' | 'checklistVersions'>[];
  /** Without them, every check's. */
  checkIds?: string[];
}

/** Rounds of one checklist, with all that `readingIn` needs. */
export async function withReadings(db: Db, wanted: ReadingsWanted): Promise<ReadRound[]> {
  const { siteId, checklistId, rounds, checkIds } = wanted;
  const numbers = new Set(rounds.flatMap((round) => round.checklistVersions));
  const stored = await db
    .select()
    .from(checklistVersions)
    .where(
      and(
        eq(checklistVersions.siteId, siteId),
        eq(checklistVersions.checklistId, checklistId),
        inArray(checklistVersions.version, [...numbers]),
      ),
    );
  const versions = new Map(stored.map((each) => [each.version, toVersion(each)]));

  const sourceIds = [...versions.values()].flatMap(
    (version) => checkIds?.flatMap((id) => linksIn(version).derived.get(id)?.sourceIds ?? []) ?? [],
  );
  const ids = sql.param(rounds.map(({ id }) => id));
  const ofRound = db
    .select({
      ...{ roundId: answers.roundId, checkId: answers.checkId, standing: answers.standing },
      inConflict: sql<boolean>`${hasConflict}`.as('in_conflict'),
    })
    .from(answers)
    .where(
      and(
        eq(answers.siteId, siteId),
        eq(answers.roundId, sql`wanted.id`),
        checkIds && inArray(answers.checkId, [...new Set([...checkIds, ...sourceIds])]),
      ),
    )
    // The limit keeps the planner from a join that would walk every answer of the site.
    .limit(Number.MAX_SAFE_INTEGER)
    .as('answer');
  const answered = await db
    .select({
      roundId: ofRound.roundId,
      checkId: ofRound.checkId,
      standing: ofRound.standing,
      inConflict: ofRound.inConflict,
    })
    .from(sql`unnest(${ids}::uuid[]) as wanted(id)`)
    .crossJoinLateral(ofRound);
  const byKey = new Map(answered.map((each) => [answerKey(each.roundId, each.checkId), each]));

  return rounds.map(({ id, finished, checklistVersions }) => ({
    ...{ id, finished, checklistVersions },
    versionOf: (version) => versions.get(version),
    confirmsOf: (checkId) => byKey.get(answerKey(id, checkId))?.standing ?? [],
    isInConflict: (checkId) => byKey.get(answerKey(id, checkId))?.inConflict ?? false,
  }));
}
