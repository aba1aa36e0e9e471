import { type Answer, answerKey, MAX_SEEN } from '../../../shared/answers/answer.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { type RoundEntry, roundEntryKey } from '../../../shared/rounds/kinds.ts';
import { NO_OVERSIGHT, type Oversight } from '../../../shared/rounds/oversight.ts';
import { type Round, roundTimeMs } from '../../../shared/rounds/round.ts';
import { found } from '../../core/api/route.ts';
import { changedRecords } from '../../core/sync/feed.ts';
import { keyedBy, NOT_ARCHIVED, type Store } from '../../core/sync/store.ts';
import { addRows, manyRows, wholeRow } from '../../platform/many-rows.ts';
import { toAnswer, toAnswerRow } from '../answers/rows.ts';
import { type AnswerRow, answers } from '../answers/tables.ts';
import { checklistVersions } from '../checklists/tables.ts';
import { toVersion } from '../checklists/versions.ts';
import { archiveRounds, summaryStore as summary } from './archive-rounds.ts';
import { noteReturns, returnConflictedRounds, returnsOf } from './returns.ts';
import { roundEntries, rounds } from './tables.ts';
import { isInUse } from './versions-in-use.ts';
import { changedInWorkingRounds } from './working-set.ts';

const round: Store<Round, typeof rounds> = {
  ...keyedBy(rounds, 'id'),
  toRow: ({ round }) => round,
  toRecord(round, { siteId, key: id, seq, nowMs }, before) {
    // Most answers leave their round as it was, and tablets need not pull it again.
    if (before?.round === round && !before.archived) return before;
    return {
      ...{ siteId, id, seq, round },
      oversight: before?.oversight ?? NO_OVERSIGHT,
      checklistId: round.checklistId,
      scheduleId: round.window?.scheduleId ?? null,
      firstSeq: before && !before.round.unwalked ? before.firstSeq : round.started.seq,
      atMs: roundTimeMs(round),
      activeAtMs: nowMs,
      archived: false,
    };
  },
  async save(write, records, stored) {
    const returning = records.flatMap((record) =>
      record.archived ? [] : returnsOf(stored.get(record.id), record.round, record.seq),
    );
    await noteReturns(write, returning);
    await write.save(rounds, records);
    // Only a new round can push an old one out.
    if (records.every(({ id }) => stored.has(id))) return;
    await archiveRounds(write);
    await returnConflictedRounds(write);
  },
  workingSet: NOT_ARCHIVED,
};

/** A column of its round's record. Tablets do not pull it, so it leaves `seq` alone. */
const oversight: Store<Oversight, typeof rounds> = {
  ...round,
  toRow: ({ oversight }) => oversight,
  toRecord: (oversight, { nowMs }, before) => ({ ...found(before), oversight, activeAtMs: nowMs }),
};

const roundEntry: Store<RoundEntry, typeof roundEntries> = {
  table: roundEntries,
  keyOf: ({ entry }) => roundEntryKey(entry),
  toRow: ({ entry }) => entry,
  toRecord: (entry, { siteId, seq }) => ({ siteId, roundId: entry.body.round.id, seq, entry }),
  changed: (db, query) => changedInWorkingRounds(db, roundEntries, query),
};

const answer: Store<Answer, typeof answers> = {
  ...keyedBy(answers, 'roundId', 'checkId'),
  toRow: toAnswer,
  toRecord: (answer, { siteId, seq }) => toAnswerRow(siteId, seq, answer),
  /** Most answers are new, and those go by COPY. The site's lock keeps them new. */
  async save({ tx }, records, stored) {
    const [added, updated]: [AnswerRow[], AnswerRow[]] = [[], []];
    for (const record of records)
      (stored.has(answerKey(record.roundId, record.checkId)) ? updated : added).push(record);
    await addRows(tx, answers, added);
    if (updated.length === 0) return;
    await tx
      .insert(answers)
      .select(manyRows(answers, updated))
      .onConflictDoUpdate({
        target: [answers.siteId, answers.roundId, answers.checkId],
        set: wholeRow(answers),
      });
  },
  async changed(db, query) {
    const records = await changedInWorkingRounds(db, answers, query);
    return records.map((record) => ({ ...record, replaced: record.replaced.slice(-MAX_SEEN) }));
  },
};

const checklistVersion: Store<ChecklistVersion, typeof checklistVersions> = {
  ...keyedBy(checklistVersions, 'checklistId', 'version'),
  toRow: toVersion,
  // A tablet is never told to drop a version, since it may hold unsent work that names it.
  changed: (db, query) => changedRecords(db, checklistVersions, query, isInUse(query.siteId)),
};

export const roundStores = { round, oversight, roundEntry, answer, checklistVersion, summary };
