import { oneLine } from '../../checks/plain.ts';
import { unguardFormula } from '../cells/table-cells.ts';
import type { Line } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { distinct, filled, joinNames } from '../texts.ts';

export type Texts = Partial<Record<FieldRole, string>>;

/** Outermost first. */
export const NAMING = ['section', 'equipment', 'check'] as const satisfies FieldRole[];
/** A log has thousands of these, and they are read round by round or not at all. */
const MANY: FieldRole[] = ['result', 'prompt', 'machine', 'skip'];
const PROSE: FieldRole[] = ['instructions', 'remarks', 'standard', 'criticalInstruction'];

/** A block's fields in one language, by their roles. */
export class Fields {
  readonly #byRole = new Map<FieldRole, number[]>();
  readonly #read: number[] = [];

  constructor({ fields, second }: Block, language: 'first' | 'second' = 'first') {
    for (const [key, role] of Object.entries(fields)) {
      if (!!second?.fields.includes(Number(key)) !== (language === 'second')) continue;
      if (!this.#byRole.get(role)?.push(Number(key))) this.#byRole.set(role, [Number(key)]);
      if (role !== 'skip' && role !== 'number') this.#read.push(Number(key));
    }
  }

  /** In the order of the roles, and then of the sheet. */
  of(...roles: FieldRole[]): number[] {
    return roles.flatMap((role) => this.#byRole.get(role) ?? []);
  }

  /** The texts of a line by role, with those that share a role joined. */
  textsIn(cells: string[]): Texts {
    const texts: Texts = {};
    for (const [role, fields] of this.#byRole) {
      if (MANY.includes(role)) continue;
      const own = filled(fields.map((field) => cells[field])).map(unguardFormula);
      if (own.length > 0) texts[role] = own.length === 1 ? own[0] : joined(role, own);
    }
    return texts;
  }

  /**
   * A line's cells, with each merged text in one field. A cell that is merged over several fields
   * is the check's name if it covers that, and otherwise belongs to the first that is read.
   */
  unmerged({ cells, spans }: Line): string[] {
    const spread = cells.slice();
    for (const { text, firstField, lastField } of spans) {
      const isCovered = (field: number): boolean => firstField <= field && field <= lastField;
      const first = this.#read.find(isCovered);
      if (first === undefined) continue;
      delete spread[firstField];
      spread[this.of('check').findLast(isCovered) ?? first] = text;
    }
    return spread;
  }
}

function joined(role: FieldRole, texts: string[]): string {
  if (PROSE.includes(role)) return distinct(texts).join('\n');
  return role === 'options' ? texts.map(oneLine).join('\n') : joinNames(texts);
}
