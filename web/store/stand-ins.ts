import type { Change } from '../../shared/protocol/rows.ts';
import type { Link, Owed } from './database.ts';

export function isWhole({ seq, row }: { seq?: unknown; row?: unknown }): boolean {
  return typeof seq === 'number' && typeof row === 'object' && row !== null;
}

export function isOwed(record: Change | Owed): record is Owed {
  return record.type === 'owed' && isWhole({ seq: record.seq, row: record.row?.row });
}

/**
 * The replica's rows, with the owed ones that stand in until the server has them again, so that an
 * operator goes on through a restore. Of two rows with one key, the one with the higher `seq` is shown.
 */
export function withStandIns(records: (Change | Owed)[], link: Link | undefined): Change[] {
  const changes = records.filter((record) => record.type !== 'owed');
  const standsIn = link?.standsIn;
  const standIns = records.filter(isOwed).flatMap(({ siteId, row: kept }): Change[] => {
    if (siteId !== link?.siteId || kept.type === 'heardOf') return [];
    if (kept.type !== 'checklistVersion') return standsIn ? [{ ...kept, seq: 0 }] : [];
    const isBack = changes.some(
      ({ type, row }) =>
        type === kept.type && row?.id === kept.row?.id && row?.digest === kept.row?.digest,
    );
    // This tablet's rounds are on its own version, even if another has taken the number (R3).
    return isBack ? [] : [{ ...kept, seq: standsIn ? Infinity : 0 }];
  });
  return [...standIns, ...changes];
}
