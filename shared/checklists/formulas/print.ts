import { type Formula, fold } from '../../checks/formula.ts';
import { nameIn, type Scope } from './names.ts';

/** How tightly a piece of a formula holds together. A looser one needs parentheses. */
const BINDS = { '+': 1, '-': 1, '*': 2, '/': 2, sign: 3, whole: 4 };

interface Piece {
  text: string;
  binds: number;
}

function within({ text, binds }: Piece, needed: number): string {
  return binds < needed ? `(${text})` : text;
}

/** A formula as it is typed. Parsing that gives the formula again. */
export function formulaText(formula: Formula, scope: Scope): string {
  const whole = (text: string): Piece => ({ text, binds: BINDS.whole });
  const piece = fold<Piece>(formula, {
    number: (value) => whole(String(value)),
    input: (checkId) => whole(`[${nameIn(scope, checkId).replaceAll(']', ']]')}]`),
    operation(op, operands) {
      const [left, right] = operands as [Piece, Piece?];
      if (!(op in BINDS)) return whole(`${op}(${operands.map(({ text }) => text).join('; ')})`);
      if (!right) return { text: `-${within(left, BINDS.whole)}`, binds: BINDS.sign };
      const binds = BINDS[op as keyof typeof BINDS];
      return { text: `${within(left, binds)} ${op} ${within(right, binds + 1)}`, binds };
    },
  });
  return piece?.text ?? '?';
}
