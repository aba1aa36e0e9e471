import { columnOf } from '../columns.ts';
import { type Line, shownAt, spanAt } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import { filled, folded, joinNames } from '../sheet.ts';
import { type Cells, unguardFormula } from '../table-cells.ts';
import { namesRound } from '../times.ts';
import { Fields, isHeaderRole, roleOf } from './fields.ts';

/** A machine that has answer cells of its own in a block, and so gets every check. */
export interface OwnCells {
  field: number;
  name: string;
  /** Its code and the like, for the register. */
  facts: Cells;
}

/** A machine that comes again, as it does for each shift, is given once. */
export function machinesIn(block: Block, lines: Line[]): OwnCells[] {
  const fields = new Fields(block);
  const start = lines.findIndex((line) => isHeaderRole(roleOf(block, line)));
  const end = lines.findIndex(
    (line, at) =>
      at > start && !isHeaderRole(roleOf(block, line)) && roleOf(block, line) !== 'skip',
  );
  const header = lines.slice(Math.max(start, 0), end < 0 ? undefined : end);
  const naming = header.filter((line) => roleOf(block, line) === 'header');
  const facts = header.filter((line) => !naming.includes(line) && roleOf(block, line) !== 'skip');
  const byName = new Map<string, OwnCells>();
  let [group, path] = ['', [] as string[]];
  for (const field of fields.of('machine', 'machineGroup').sort((a, b) => a - b)) {
    if (block.fields[field] === 'machineGroup') {
      group = joinNames(lines.map(({ cells }) => cells[field]));
      continue;
    }
    const own = naming.map((line) => shownAt(line, field));
    // An outer name that is left blank is that of the machine before.
    const depth = own.findIndex(Boolean);
    path = own.map((text, at) => (at < depth ? (path[at] ?? '') : text));
    const names = path.filter(
      (text, at) => !namesRound(text) && !isTitle(text, naming[at], field) && text !== '',
    );
    const cells: Cells = Object.fromEntries(
      facts.map((line) => [roleOf(block, line), unguardFormula(shownAt(line, field))]),
    );
    const ownName = joinNames(names) || cells.equipmentCode || joinNames(filled(path));
    const name = joinNames([group, ownName || String(byName.size + 1)]);
    const key = folded(`${name}|${cells.equipmentCode}`);
    if (cells.equipmentCode) cells.equipment = unguardFormula(names.at(-1) ?? '');
    if (!byName.has(key)) byName.set(key, { field, name, facts: cells });
  }
  return [...byName.values()];
}

/** "Reading", over the names of the machines. */
function isTitle(text: string, line: Line | undefined, field: number): boolean {
  const span = line && spanAt(line, field);
  return columnOf(text) === 'result' || (span !== undefined && columnOf(text) !== undefined);
}
