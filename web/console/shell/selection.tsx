import { type ReactNode, useState } from 'react';
import { Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';

export interface Selection<Item> {
  total: number;
  chosen: Item[];
  /** The props of an item's checkbox. */
  box(item: Item): { checked: boolean; onChange(): void };
  setAll(chosen: boolean): void;
}

/** Ticks in a live list. An item that leaves the list, or whose key changes, is unticked. */
export function useSelection<Item>(items: Item[], keyOf: (item: Item) => string): Selection<Item> {
  const [keys, setKeys] = useState(new Set<string>());
  function toggle(key: string): void {
    const next = new Set(keys);
    if (!next.delete(key)) next.add(key);
    setKeys(next);
  }
  return {
    total: items.length,
    chosen: items.filter((item) => keys.has(keyOf(item))),
    box: (item) => ({ checked: keys.has(keyOf(item)), onChange: () => toggle(keyOf(item)) }),
    setAll: (chosen) => setKeys(new Set(chosen ? items.map(keyOf) : [])),
  };
}

interface SelectionBarProps<Item> {
  selection: Selection<Item>;
  /** What can be done with the chosen items. */
  children: ReactNode;
}

export function SelectionBar<Item>({ selection, children }: SelectionBarProps<Item>): ReactNode {
  const { total, chosen, setAll } = selection;
  return (
    <div className="row spread pinned">
      <Tick
        label={useWords()('common.selectAll', { total })}
        checked={chosen.length === total}
        onChange={(event) => setAll(event.target.checked)}
      />
      <div className="row">{children}</div>
    </div>
  );
}
