import { type HeardOf, MAX_HEARD_OF } from '../../shared/protocol/given-back.ts';
import type { Change } from '../../shared/protocol/rows.ts';
import { type Stamp, stampSchema, trustedTimeMs } from '../../shared/sync/stamp.ts';

type Topic = Pick<HeardOf, 'type' | 'title'> & { id: string };

/** Every stamp in a row, wherever its type keeps them. */
function stampsIn(value: unknown): Stamp[] {
  if (typeof value !== 'object' || value === null) return [];
  const stamp = 'receivedAtMs' in value && stampSchema.safeParse(value).data;
  return stamp ? [stamp] : Object.values(value).flatMap(stampsIn);
}

function topicOf(change: Change, titles: Map<string, string | undefined>): Topic | undefined {
  const { type, key, row } = change;
  if (type === 'handover' || type === 'logbook') return { type, id: key };
  if (type === 'finding') return { type, id: key, title: row?.title };
  if (type !== 'round' && type !== 'answer' && type !== 'roundEntry') return undefined;
  // The keys of a round's rows begin with its id.
  const [id = ''] = key.split('/');
  return { type: 'round', id, title: titles.get(id) };
}

/** The latest requests of others that a replica shows, by who made them and what about (R7). */
export function heardOfIn(changes: Change[], deviceId: string): HeardOf[] {
  const titles = new Map<string, string | undefined>();
  for (const { type, key, row } of changes) if (type === 'checklist') titles.set(key, row?.title);
  for (const { type, key, row } of changes)
    if (type === 'round') titles.set(key, titles.get(row?.checklistId ?? ''));

  const heard = new Map<string, { stamp: Stamp; topic: Topic }>();
  for (const change of changes) {
    const topic = topicOf(change, titles);
    if (!topic) continue;
    // An abnormal answer is in its round too, and a lost fault must be named as one.
    for (const stamp of stampsIn(change.row))
      if (topic.type === 'finding' || !heard.has(stamp.requestId))
        heard.set(stamp.requestId, { stamp, topic });
  }

  const isFault = ({ topic }: { topic: Topic }): number => Number(topic.type === 'finding');
  const latest = [...heard.values()]
    .filter(({ stamp }) => stamp.tablet?.id !== deviceId)
    .sort((a, b) => isFault(a) - isFault(b) || a.stamp.seq - b.stamp.seq)
    .slice(-MAX_HEARD_OF);
  const groups = new Map<string, HeardOf>();
  for (const { stamp, topic } of latest) {
    const { id, ...about } = topic;
    const key = `${id}/${stamp.by.id}`;
    const maker = { byName: stamp.by.name, tabletName: stamp.tablet?.name };
    if (!groups.has(key))
      groups.set(key, { ...about, ...maker, atMs: trustedTimeMs(stamp), requestIds: [] });
    groups.get(key)?.requestIds.push(stamp.requestId);
  }
  return [...groups.values()];
}
