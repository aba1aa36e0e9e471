// An alert that asks someone to act is not sent once the need for it has gone.
import { and, eq, inArray } from 'drizzle-orm';
import type { Finding } from '../../../shared/findings/finding.ts';
import type { Db } from '../../platform/database.ts';
import { findings } from '../findings/tables.ts';
import type { Alert } from './message.ts';

type About = Pick<Alert, 'type' | 'subject'>;

export async function findingsOf(
  db: Db,
  siteId: string,
  alerts: About[],
): Promise<Map<string | null, Finding>> {
  const ids = alerts.flatMap(({ subject }) => subject ?? []);
  if (ids.length === 0) return new Map();
  const rows = await db
    .select({ finding: findings.finding })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), inArray(findings.id, ids)));
  return new Map(rows.map(({ finding }) => [finding.id, finding]));
}

/** Leaves out the escalations of findings that have been acknowledged since. */
export async function stillNeeded<Each extends About>(
  db: Db,
  siteId: string,
  alerts: Each[],
): Promise<Each[]> {
  const isEscalation = ({ type }: About): boolean => type === 'finding.escalated';
  const now = await findingsOf(db, siteId, alerts.filter(isEscalation));
  return alerts.filter((each) => !isEscalation(each) || now.get(each.subject)?.attention);
}
