import type { RowDefinition } from '../sync/row-set.ts';
import type { REPLICATED_ROWS } from './kinds.ts';

/** Each type of row, by its name. */
export type RowsOf<Definitions extends RowDefinition> = {
  [Each in Definitions as Each['name']]: Each extends RowDefinition<string, infer Row>
    ? Row
    : never;
};

/** Every type of row in a tablet's replica. */
export type Rows = RowsOf<(typeof REPLICATED_ROWS)[number]>;
export type RowType = keyof Rows;

/** By its seal, a restored server can tell that it once sent the row (R1). */
type Sealed = { seal?: string };

/** A row as it stood after event `seq`. A null row has left the working set (S11). */
export type Change<Types extends RowType = RowType> = {
  [Type in Types]: { type: Type; key: string; seq: number; row: Rows[Type] | null } & Sealed;
}[Types];

/** The rows that leave a replica together with this one. Their keys begin with its key. */
export function childrenOf({ type, key }: Change): { type: RowType; prefix: string }[] {
  if (type !== 'round') return [];
  return (['answer', 'roundEntry'] as const).map((child) => ({ type: child, prefix: `${key}/` }));
}
