import { type RowKey, RowSet } from '../../../shared/sync/row-set.ts';
import type { NewEvent, SiteWrite } from '../log/write-site.ts';
import { archive, type Derived, type SiteTable, type Store } from './store.ts';

/** By the name of their type of row. */
export type Stores = Record<string, Store | Derived>;

type Records = Map<string, SiteTable['$inferSelect']>;

/** The rows that a run of requests bears on: read once, changed in memory, and written once. */
export interface RowBatch {
  rows: RowSet;
  /** Loads the rows that those loaded so far lead to, until there are no more. None costs no query. */
  follow(reads: () => RowKey[]): Promise<void>;
  /** Logs what `rows` has emitted, and keeps what it has put. Call it just after each receipt. */
  log(): void;
  save(): Promise<void>;
}

function storeOf(stores: Stores, name: string): Store {
  const store = stores[name];
  if (!store || 'derive' in store) throw new Error(`${name} rows have no store`);
  return store;
}

/** Gives the records of each table that was read, by key. */
async function loadRecords(
  { tx, site }: SiteWrite,
  stores: Stores,
  reads: RowKey[],
): Promise<Map<SiteTable, Records>> {
  const wanted = new Map<SiteTable, { store: Store; keys: Set<string> }>();
  for (const [{ name }, key] of reads) {
    const store = storeOf(stores, name);
    if (!wanted.has(store.table)) wanted.set(store.table, { store, keys: new Set() });
    wanted.get(store.table)?.keys.add(key);
  }
  const loaded = new Map<SiteTable, Records>();
  for (const [table, { store, keys }] of wanted) {
    const records = await store.load?.(tx, site.id, [...keys]);
    if (records) loaded.set(table, new Map(records.map((each) => [store.keyOf(each), each])));
  }
  return loaded;
}

export async function loadRows(
  write: SiteWrite,
  stores: Stores,
  reads: RowKey[],
): Promise<RowBatch> {
  const { site, nowMs } = write;
  const isDerived = ([{ name }]: RowKey): boolean => 'derive' in (stores[name] ?? {});
  const loaded = new Map<SiteTable, Records>();
  const storedRows = new Map<string, Map<string, { row: unknown }>>();
  const asked = new Map<string, Set<string>>();

  async function load(keys: RowKey[]): Promise<void> {
    for (const [{ name }, key] of keys) asked.set(name, (asked.get(name) ?? new Set()).add(key));
    const fresh = await loadRecords(
      write,
      stores,
      keys.filter((read) => !isDerived(read)),
    );
    for (const [table, records] of fresh)
      loaded.set(table, new Map([...(loaded.get(table) ?? []), ...records]));
    for (const [name, store] of Object.entries(stores)) {
      if ('derive' in store) {
        if (keys.some(([type]) => type.name === name))
          storedRows.set(name, new Map([['', { row: await store.derive(write.tx, site.id) }]]));
        continue;
      }
      const records = fresh.get(store.table);
      if (!records) continue;
      const stored = storedRows.get(name) ?? new Map<string, { row: unknown }>();
      for (const [key, record] of records) stored.set(key, { row: store.toRow(record) });
      storedRows.set(name, stored);
    }
  }

  await load(reads);
  const rows = new RowSet({
    partial: false,
    stored(name) {
      // Otherwise a kind that left a type out of its `reads` would take every such row for new.
      if (!storedRows.has(name)) throw new Error(`No ${name} rows were loaded`);
      return storedRows.get(name);
    },
  });
  const changed = new Map<SiteTable, { name: string; records: Records }>();

  function keep(name: string, key: string, row: unknown, seq: number): void {
    const { table, toRecord, load: isRead, keyOf } = storeOf(stores, name);
    if (!toRecord) throw new Error(`${name} rows cannot be written`);
    const records: Records = changed.get(table)?.records ?? new Map();
    if (records.size === 0) changed.set(table, { name, records });
    const before = records.get(key) ?? loaded.get(table)?.get(key);
    const record = toRecord(row, { siteId: site.id, key, seq, nowMs }, before);
    // Rows that are never read back are only added, and several may have been put under one key.
    records.set(isRead ? key : keyOf(record), record);
  }

  return {
    rows,
    async follow(more) {
      const unasked = (): RowKey[] =>
        more().filter(([{ name }, key]) => !asked.get(name)?.has(key));
      for (let keys = unasked(); keys.length > 0; keys = unasked()) await load(keys);
    },
    log() {
      for (const { event, puts } of rows.takeSteps()) {
        const seq = event ? write.append(event as NewEvent) : write.head().seq;
        for (const { name, key, row } of puts) keep(name, key, row, seq);
      }
    },
    async save() {
      for (const [table, { name, records }] of changed) {
        const { save, archiving } = storeOf(stores, name);
        if (save) await save(write, [...records.values()], loaded.get(table) ?? new Map());
        else await write.save(table, [...records.values()]);
        if (archiving) await archive(write, table, archiving);
      }
    },
  };
}

/** Changes rows by the same functions as requests do, for work that is not a request. */
export async function changeRows<T>(
  write: SiteWrite,
  stores: Stores,
  reads: RowKey[],
  change: (rows: RowSet) => T,
): Promise<T> {
  const batch = await loadRows(write, stores, reads);
  const result = change(batch.rows);
  batch.log();
  await batch.save();
  return result;
}
