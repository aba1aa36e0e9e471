import type { Answer } from '../../shared/answers/answer.ts';
import type { Glimpse } from './outbox.ts';
import type { Store } from './store.ts';

/** The replica's answers with these keys, by key. */
export function readAnswers(store: Store, keys: string[]): Promise<Map<string, Answer>> {
  return store.read(['replica'], async (tx) => {
    const replica = tx.objectStore('replica');
    const changes = await Promise.all(keys.map((key) => replica.get(['answer', key])));
    return new Map(changes.flatMap((each) => (each?.row ? [[each.key, each.row as Answer]] : [])));
  });
}

/** The requests that the server has taken, and that the replica may not show yet (T4). */
export async function glimpseAhead(store: Store, caughtUpSeq: number): Promise<Glimpse[]> {
  const range = IDBKeyRange.lowerBound(caughtUpSeq, true);
  const [positions, records] = await store.read(['settled'], (tx) => {
    const bySeq = tx.objectStore('settled').index('seq');
    return Promise.all([bySeq.getAllKeys(range), bySeq.getAll(range)]);
  });
  return records.flatMap(({ text, receipt }, index) => {
    try {
      const position = positions[index] ?? 0;
      return receipt.outcome === 'rejected' ? [] : { position, request: JSON.parse(text) };
    } catch {
      return [];
    }
  });
}
