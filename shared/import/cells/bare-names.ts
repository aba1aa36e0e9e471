import { readingsNamed, type Scope } from '../../checklists/formulas/names.ts';

const SIGN = /([-−–+*×/÷=(),;（）]| x )/;
const MAX_LENGTH = 1500;
/** Of a name that has signs in it, such as "Flow (l/s)": the signs, and the words between them. */
const MAX_PIECES = 9;

/** `pick` chooses among the names that start at one place, which are given shortest first. */
function bracketed(pieces: string[], scope: Scope, pick: 0 | -1): string | undefined {
  let [text, isAnyKnown] = ['', false];
  for (let at = 0; at < pieces.length; ) {
    const piece = pieces[at] ?? '';
    const mayStart = piece.trim() !== '' && !SIGN.test(piece);
    const runs = Array.from({ length: mayStart ? MAX_PIECES : 0 }, (_, more) =>
      pieces.slice(at, at + more + 1),
    );
    const known = runs
      .filter((run) => run.at(-1)?.trim())
      .filter(
        (run) => /\p{L}/u.test(run.join('')) && !/^ ?[(（]/.test(pieces[at + run.length] ?? ''),
      )
      .filter((run) => readingsNamed(scope, run.join('').trim()).length > 0)
      .at(pick);
    const isFunction = /[(（]/.test(pieces[at + 1] ?? '');
    const isName = known || (mayStart && !isFunction && /^\s*\p{L}/u.test(piece));
    text += isName ? `[${(known ?? [piece]).join('').trim()}]` : piece;
    isAnyKnown ||= known !== undefined;
    at += known?.length ?? 1;
  }
  return isAnyKnown ? text : undefined;
}

/**
 * "Flow - Return" as "[Flow] - [Return]". There are two ways to write it where "L1-L2" is a reading
 * as well as L1 and L2, and none where the text names no reading or already has brackets.
 */
export function withBrackets(text: string, scope: Scope): string[] {
  if (text.length > MAX_LENGTH || /[[\]［【]/.test(text)) return [];
  const pieces = text.split(SIGN).filter(Boolean);
  return [...new Set(([-1, 0] as const).flatMap((pick) => bracketed(pieces, scope, pick) ?? []))];
}
