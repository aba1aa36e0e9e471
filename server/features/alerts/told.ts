// The record of who was told of a High finding, and when.
import { eq } from 'drizzle-orm';
import type { listFindingAlerts } from '../../../shared/alerts/api.ts';
import { FINDING_KINDS } from '../../../shared/alerts/channel.ts';
import type { ResultOf } from '../../../shared/api/endpoint.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import type { AppDeps } from '../../core/api/route.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { Waiting } from './message.ts';
import type { ChannelRow } from './tables.ts';

const MAX_LISTED = 100;

export async function logTold(
  deps: AppDeps,
  { siteId, id, name }: ChannelRow,
  { lane, message }: Waiting,
): Promise<void> {
  const told = message.alerts.filter(
    ({ type }) =>
      FINDING_KINDS.includes(type) || type === 'finding.escalated' || type === 'finding.remarked',
  );
  if (lane !== 'urgent' || told.length === 0) return;
  await writeSite(deps, siteId, SYSTEM, async ({ append }) => {
    for (const [subject, alert] of new Map(told.map((each) => [each.subject, each]))) {
      const { title } = alert.data as EventData<'finding.opened'>;
      const data = { title, alertSeq: alert.seq, channels: [{ id, name }] };
      append({ type: 'finding.alerted', subject: subject ?? undefined, data });
    }
  });
}

export async function toldOf(
  db: Db,
  siteId: string,
  findingId: string,
): Promise<ResultOf<typeof listFindingAlerts>> {
  const types = ['finding.alerted', 'finding.escalated'] as const;
  const events = await readEvents(db, siteId, types, eq(log.subject, findingId));
  return events.slice(-MAX_LISTED).map(({ seq, atMs, type, data }) => ({
    ...{ seq, atMs, what: type === 'finding.alerted' ? 'sent' : data.step },
    channels: data.channels.map(({ name }) => name),
  }));
}
