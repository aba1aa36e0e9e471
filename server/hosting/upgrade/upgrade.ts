import type { Db } from '../../platform/database.ts';
import { migrate, type RowStep } from '../../platform/migrate.ts';
import { logBaseline } from './baseline.ts';
import { creditStoredAnswers } from './credit-answers.ts';
import { raiseFirstNotices } from './first-notices.ts';
import { markOrders } from './mark-orders.ts';
import { nameObservers } from './name-observers.ts';
import { storeNewerFields } from './newer-requests.ts';
import { uncorrectFindings } from './uncorrect-findings.ts';

/** Rows that a released version stored, and that only the product's own rules can work out again. */
const ROW_STEPS: RowStep[] = [
  { withMigration: 3, run: storeNewerFields },
  { withMigration: 3, run: creditStoredAnswers },
  { withMigration: 3, run: nameObservers },
  { withMigration: 3, run: uncorrectFindings },
  { withMigration: 3, run: markOrders },
  // After every step that rewrites rows without the log, and before any that uses `writeSite`.
  { withMigration: 10, run: logBaseline },
  { withMigration: 11, run: (tx) => logBaseline(tx, ['commands', 'memberships']) },
  { withMigration: 24, run: raiseFirstNotices },
];

/** Brings a database of any released version up to this one, all or nothing. */
export function upgrade(db: Db): Promise<void> {
  return migrate(db, ROW_STEPS);
}
