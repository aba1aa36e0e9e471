import { type Line, spanAt } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import { folded } from '../sheet.ts';
import { type Fields, NAMING } from './fields.ts';

/**
 * Fills in the names that a line leaves blank because they are those of the line before. A new
 * outer name ends the inner ones: a new section has none of the last one's machines.
 */
export class CarriedNames {
  readonly #tiers: number[];
  readonly #checkTiers: number[];
  readonly #trustsMerges: boolean;
  #before: { line?: Line; cells: string[] } = { cells: [] };

  constructor(fields: Fields, runs: Block['runs']) {
    this.#tiers = fields.of(...NAMING);
    this.#checkTiers = fields.of('check');
    // A list goes on over the page where its merged cell cannot. A header has no pages.
    this.#trustsMerges = runs === 'across';
  }

  forget(): void {
    this.#before = { cells: [] };
  }

  /** Whether a cell says something other than the line before did. */
  isNew(cells: string[], field: number): boolean {
    return !!cells[field] && folded(cells[field]) !== folded(this.#before.cells[field] ?? '');
  }

  /** A line with no name of its own `goesOn` with the last check's, if it says more of it. */
  fill(line: Line, own: string[], goesOn: boolean): string[] {
    const cells = own.slice();
    const before = this.#before;
    const innermost = this.#checkTiers.findLast((field) => own[field]);
    for (const field of this.#tiers) {
      if (this.isNew(own, field)) break;
      const isBeyondName =
        this.#checkTiers.includes(field) && (innermost === undefined ? !goesOn : field > innermost);
      const hasEnded = this.#trustsMerges && before.line && spanAt(before.line, field);
      const isCovered = this.#trustsMerges && spanAt(line, field);
      if (!own[field] && (isBeyondName || hasEnded || isCovered)) continue;
      const carried = before.cells[field];
      if (carried) cells[field] = carried;
    }
    this.#before = { line, cells };
    return cells;
  }
}
