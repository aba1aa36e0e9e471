import { and, eq, isNotNull } from 'drizzle-orm';
import type { Confirm } from '../../../../shared/answers/answer.ts';
import { localise } from '../../../../shared/checklists/localise.ts';
import { photosOf } from '../../../../shared/records/marks.ts';
import type { RoundRecord } from '../../../../shared/rounds/api.ts';
import { found } from '../../../core/api/route.ts';
import type { Head } from '../../../core/log/chain.ts';
import { log } from '../../../core/log/tables.ts';
import { inSnapshot } from '../../../platform/database.ts';
import { creditedHistories } from '../../answers/history.ts';
import { operatorsOf } from '../../operators/operators.ts';
import { readPhoto } from '../../photos/photos.ts';
import { readRoundRecord } from '../../rounds/records.ts';
import type { Scope } from '../scope.ts';

const MAX_PHOTO_BYTES = 50 * 2 ** 20;

/** All that a round's PDF shows, as plain data for the worker. */
export interface RoundFile extends Pick<Scope, 'site' | 'lang' | 'nowMs'> {
  record: RoundRecord;
  /** Every confirm of each answer, by its key, oldest first. */
  history: Map<string, Confirm[]>;
  /** By hash. A photo that has not arrived is absent. */
  photos: Map<string, Uint8Array | 'left_out'>;
  operatorNames: Map<string, string>;
  /** The last event that added to the round. */
  head: Head;
}

export function readRoundFile(scope: Scope, roundId: string): Promise<RoundFile> {
  const { site, lang, nowMs } = scope;
  return inSnapshot(scope.db, async (db) => {
    const stored = await readRoundRecord(db, site.id, roundId, nowMs);
    const record = { ...stored, checklists: stored.checklists.map((each) => localise(each, lang)) };
    const histories = await creditedHistories(db, { siteId: site.id, roundIds: [roundId] });
    const history: RoundFile['history'] = new Map(
      Array.from(histories, ([key, logged]) => [key, logged.map(({ confirm }) => confirm)]),
    );

    const photos: RoundFile['photos'] = new Map();
    let photoBytes = 0;
    for (const sha256 of new Set([...history.values()].flat().flatMap(photosOf))) {
      const photo =
        photoBytes < MAX_PHOTO_BYTES ? await readPhoto(db, site.id, sha256) : 'left_out';
      if (photo) photos.set(sha256, photo);
      if (photo instanceof Uint8Array) photoBytes += photo.length;
    }

    const heads = await db
      .select({ seq: log.seq, hash: log.hash })
      .from(log)
      .where(and(eq(log.siteId, site.id), eq(log.subject, roundId), isNotNull(log.outcome)));
    const head = found(heads.sort((a, b) => b.seq - a.seq)[0]);
    const operators = await operatorsOf(db, site.id);
    const operatorNames = new Map(operators.map(({ id, name }) => [id, name]));
    return { site, lang, nowMs, record, history, photos, operatorNames, head };
  });
}
