import { columnOf } from '../cells/columns.ts';
import { type Cells, unguardFormula } from '../cells/table-cells.ts';
import { namesRound } from '../cells/times.ts';
import { type Line, shownAt } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import { isCheckRole, isHeaderRole, roleOfLine } from '../mapping/mapping.ts';
import { filled, folded, joinNames } from '../texts.ts';
import { Fields } from './fields.ts';

/** A machine that has answer cells of its own in a block, and so gets every check. */
export interface OwnCells {
  field: number;
  name: string;
  /** Its code and the like, for the register. */
  facts: Cells;
}

/** A machine that comes again, as it does for each shift, is given once. */
export function machinesIn(block: Block, lines: Line[]): OwnCells[] {
  const firstCheck = lines.findIndex((line) => isCheckRole(roleOfLine(block, line.index)));
  const header = lines
    .slice(0, Math.max(firstCheck, 0))
    .filter((line) => isHeaderRole(roleOfLine(block, line.index)));
  const naming = header.filter((line) => roleOfLine(block, line.index) === 'header');
  const fields = new Fields(block).of('machine', 'machineGroup').sort((a, b) => a - b);
  const machines = new Map<string, OwnCells>();
  let group = '';
  let path: string[] = [];
  for (const field of fields) {
    if (block.fields[field] === 'machineGroup') {
      group = joinNames(lines.map(({ cells }) => cells[field]));
      continue;
    }
    const own = naming.map((line) => shownAt(line, field));
    // An outer name that is left blank is that of the machine before.
    path = own.map((text, at) => (at < own.findIndex(Boolean) ? (path[at] ?? '') : text));
    // Shifts, and "Reading" over all the machines, are no part of their names.
    const names = filled(path).filter((text) => !namesRound(text) && columnOf(text) !== 'result');
    const facts: Cells = Object.fromEntries(
      header.map((line) => [roleOfLine(block, line.index), unguardFormula(shownAt(line, field))]),
    );
    if (facts.equipmentCode) facts.equipment = unguardFormula(names.at(-1) ?? '');
    const ownName = joinNames(names) || facts.equipmentCode || joinNames(path);
    const name = joinNames([group, ownName || String(machines.size + 1)]);
    const key = folded(`${name}|${facts.equipmentCode}`);
    if (!machines.has(key)) machines.set(key, { field, name, facts });
  }
  return [...machines.values()];
}
