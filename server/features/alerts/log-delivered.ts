import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import type { Deps } from '../../platform/deps.ts';
import type { Message } from './message.ts';
import type { ChannelRow } from './tables.ts';

/** Logs each finding that a CMMS has just taken, so that the fact outlasts its channel. */
export async function logDelivered(
  deps: Deps,
  { siteId, name, target }: ChannelRow,
  { alerts }: Message,
): Promise<void> {
  const sent = alerts.filter(({ type }) => type === 'finding.sent');
  // Only a plain webhook carries the events' data.
  if (sent.length === 0 || target.type !== 'plain') return;
  await writeSite(deps, siteId, SYSTEM, async ({ append }) => {
    for (const { seq, subject } of sent)
      append({
        type: 'finding.delivered',
        subject: subject ?? undefined,
        data: { sentSeq: seq, channel: name },
      });
  });
}
