import { type Line, shownAt } from '../mapping/lines.ts';
import { type Block, isCheckRole, roleOfLine } from '../mapping/mapping.ts';
import { Fields } from './fields.ts';
import { SAYS_HOW } from './line-checks.ts';

const DITTO = /^[- ]*(?:["“”„″〃]|''|,,|同[上左]|[ií]dem\.?|ditto|do\.|-do-)[- ]*$/i;

/** The lines, with each ditto mark replaced by what the check before has there. */
export function withoutDittos(block: Block, lines: Line[]): Line[] {
  const all = new Fields(block);
  const fields = all.of(...SAYS_HOW, 'section', 'equipment', 'location', 'instructions');
  let before: Line | undefined;
  return lines.map((line) => {
    if (!isCheckRole(roleOfLine(block, line.index))) return line;
    const cells = line.cells.slice();
    // In an exported row, " is inches.
    const isExported = all.of('id').some((field) => cells[field]);
    for (const field of isExported ? [] : fields)
      if (before && DITTO.test(cells[field] ?? ''))
        cells[field] = shownAt(before, field) || (cells[field] ?? '');
    before = { ...line, cells };
    return before;
  });
}
