import type { EventIn, EventTable } from '../log/event-table.ts';
import type { EventGroup } from '../log/groups.ts';
/** A type of row that requests read or write. */
export interface RowDefinition<Name extends string = string, Row = unknown> {
  name: Name;
  /** The keys, beside its own, under which `find` gives a row. */
  indexKeys?(row: Row): string[];
}

/** A type of row that tablets pull. */
export interface ReplicatedRow<Name extends string = string, Row = unknown>
  extends RowDefinition<Name, Row> {
  /** The protocol that it came with. An older tablet is sent none (V2). */
  since: number;
}

/** One that tablets drop once it is old. That is the event `<name>.archived`, in this group (S11). */
export interface ArchivedRow<Name extends string = string, Row = unknown>
  extends ReplicatedRow<Name, Row> {
  group: EventGroup;
}

export type RowKey = [type: RowDefinition, key: string];

export interface RowEvent {
  type: string;
  subject: string;
  data?: object;
}

/** Rows that were written under one event. Without an `event`, that is the request's receipt. */
export interface Step {
  event?: RowEvent;
  puts: { name: string; key: string; row: unknown }[];
}

export interface RowSource {
  /** True of a tablet's replica, where a row that is missing may yet exist on the server. */
  partial: boolean;
  stored(name: string): ReadonlyMap<string, { row: unknown }> | undefined;
}

/** Stored rows, with changes made over them in memory. It is all that a kind's `apply` can touch. */
export class RowSet {
  readonly partial: boolean;
  readonly #stored: RowSource['stored'];
  readonly #changed = new Map<string, Map<string, unknown>>();
  readonly #merged = new Map<string, Map<string, unknown>>();
  readonly #indexes = new Map<string, Map<string, Set<string>>>();
  #steps: Step[] = [{ puts: [] }];

  constructor({ partial, stored }: RowSource) {
    this.partial = partial;
    this.#stored = stored;
  }

  get<Row>({ name }: RowDefinition<string, Row>, key: string): Row | undefined {
    const row = this.#changed.get(name)?.get(key) ?? this.#stored(name)?.get(key)?.row;
    return row as Row | undefined;
  }

  /** By key. It is the same map until a row of the type changes. */
  all<Row>({ name }: RowDefinition<string, Row>): ReadonlyMap<string, Row> {
    let rows = this.#merged.get(name);
    if (!rows) {
      rows = new Map();
      for (const [key, { row }] of this.#stored(name) ?? []) rows.set(key, row);
      for (const [key, row] of this.#changed.get(name) ?? []) rows.set(key, row);
      this.#merged.set(name, rows);
    }
    return rows as Map<string, Row>;
  }

  /** The rows that have, or have had, this among their `indexKeys`. */
  find<Row>(type: RowDefinition<string, Row>, indexKey: string): Row[] {
    if (!this.#indexes.has(type.name)) {
      this.#indexes.set(type.name, new Map());
      for (const [key, row] of this.all(type)) this.#index(type, key, row);
    }
    const keys = this.#indexes.get(type.name)?.get(indexKey) ?? [];
    return Array.from(keys, (key) => this.get(type, key) as Row);
  }

  /** Writes a row under the last event emitted or, before any, under the request's receipt. */
  put<Row>(type: RowDefinition<string, Row>, key: string, row: NoInfer<Row>): void {
    const { name } = type;
    this.#steps.at(-1)?.puts.push({ name, key, row });
    const changed = this.#changed.get(name) ?? new Map<string, unknown>();
    if (changed.get(key) === row) return;
    this.#changed.set(name, changed.set(key, row));
    this.#merged.delete(name);
    this.#index(type, key, row);
  }

  /**
   * Adds an event, whose `seq` the rows that are put next will carry. `Table` lists the events that
   * the caller may emit. Put at most one replicated row of each type, so that a page can end there.
   */
  emit<Table extends EventTable = never>(
    event: NoInfer<EventIn<Table>> & { subject: string },
  ): void {
    this.#steps.push({ event, puts: [] });
  }

  /** What has been put and emitted since the last call, in order. */
  takeSteps(): Step[] {
    const steps = this.#steps;
    this.#steps = [{ puts: [] }];
    return steps;
  }

  #index<Row>(type: RowDefinition<string, Row>, key: string, row: Row): void {
    const index = this.#indexes.get(type.name);
    if (!index) return;
    for (const indexKey of type.indexKeys?.(row) ?? [])
      index.set(indexKey, (index.get(indexKey) ?? new Set<string>()).add(key));
  }
}
