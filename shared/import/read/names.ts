import { secondName } from '../cells/second-cells.ts';
import { type Cells, unguardFormula } from '../cells/table-cells.ts';
import { type Line, spanAt } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { folded } from '../texts.ts';
import { type Fields, NAMING } from './fields.ts';
import { type StackedName, unstack } from './stacked-names.ts';

export interface Named extends StackedName {
  /** All of the line's texts in the second language. */
  second: Cells;
  /** Whether it has only the name of the check before it. */
  isCarried: boolean;
}

/**
 * Names a block's lines, in order. A blank name is that of the line before, until an outer name
 * changes: a new section has none of the last one's machines.
 */
export class Names {
  readonly #fields: Fields;
  readonly #secondFields: Fields;
  readonly #isAcross: boolean;
  /** The last line, with its blanks filled in. */
  #before: { line?: Line; cells: string[] } = { cells: [] };

  constructor(fields: Fields, secondFields: Fields, runs: Block['runs']) {
    this.#fields = fields;
    this.#secondFields = secondFields;
    this.#isAcross = runs === 'across';
  }

  forget(): void {
    this.#before = { cells: [] };
  }

  of(line: Line, own: string[]): Named {
    const isNew = this.#fields.of(...NAMING).some((field) => this.#isNew(own, field));
    const isCarried = !isNew && !this.#fields.of('check').some((field) => line.cells[field]);
    const cells = this.#filledIn(line, own);
    const second = this.#translate(cells);
    this.#before = { line, cells };
    const tiers = (...roles: FieldRole[]): string[] =>
      this.#fields.of(...roles).map((field) => cells[field] ?? '');
    const named = this.#isAcross
      ? unstack(tiers('section', 'equipment'), tiers('check'))
      : { cells: sideBySide(this.#fields.textsIn(cells), isNew) };
    return { ...named, second, isCarried };
  }

  #isNew(cells: string[], field: number): boolean {
    return !!cells[field] && folded(cells[field]) !== folded(this.#before.cells[field] ?? '');
  }

  #filledIn(line: Line, own: string[]): string[] {
    const cells = own.slice();
    const before = this.#before;
    const checkTiers = this.#fields.of('check');
    const innermost = checkTiers.findLast((field) => own[field]);
    for (const field of this.#fields.of(...NAMING)) {
      if (this.#isNew(own, field)) break;
      const isPastName = checkTiers.includes(field) && field > (innermost ?? Infinity);
      // A list goes on over the page, where its merged cell cannot. In a header, a merge is exact.
      const isBounded =
        this.#isAcross && (spanAt(line, field) ?? (before.line && spanAt(before.line, field)));
      const carried = before.cells[field];
      if (carried && (own[field] || !(isPastName || isBounded))) cells[field] = carried;
    }
    return cells;
  }

  /** A name that is carried on brings its translation along, into `cells`. */
  #translate(cells: string[]): Cells {
    const texts: Cells = this.#secondFields.textsIn(cells);
    for (const role of NAMING) {
      const [tiers, seconds] = [this.#fields.of(role), this.#secondFields.of(role)];
      if (seconds.length === 0) continue;
      const translated = tiers.map((tier, at) => {
        // With fewer translations than tiers, they are of the inner ones.
        const field = seconds[at - tiers.length + seconds.length];
        if (field === undefined) return undefined;
        const isSame = cells[tier] && cells[tier] === this.#before.cells[tier];
        if (isSame) cells[field] ||= this.#before.cells[field] ?? '';
        return unguardFormula(cells[field] ?? '');
      });
      texts[role] = secondName(
        tiers.map((tier) => cells[tier]),
        translated,
      );
    }
    return texts;
  }
}

/** With no name for the check itself, the innermost thing that the line says has to do. */
function sideBySide({ section, equipment, check, standard }: Cells, isNew: boolean): Cells {
  if (check) return { section, equipment, check };
  if (equipment && standard) return { section, equipment, check: standard };
  if (!isNew) return {};
  return equipment ? { section, check: equipment } : { check: section };
}
