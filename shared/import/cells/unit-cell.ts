import { oneLine } from '../../checks/plain.ts';
import { filled, folded } from '../texts.ts';
import { kindOf } from './columns.ts';
import { readPrompt, splitOptions, statesAround } from './prompts.ts';
import type { Item } from './read-check.ts';
import type { Cells } from './table-cells.ts';
import { looksLikeUnit, namesQuantity, unitOf } from './units.ts';

/** `isDoubtful`: the cell may be a unit, and may be something else. */
type UnitCell = Pick<Item, 'unit' | 'options' | 'prompt'> & { isDoubtful?: boolean };

/** A Unit column says what to write: a unit, or else the states to choose from, in any language. */
export function readUnitCell(cells: Cells, isReading: boolean): UnitCell {
  if (!cells.unit) return {};
  const text = oneLine(cells.unit);
  const asUnit = { unit: /^(?:[℃℉]|[º˚°⁰] ?[cf])$/i.test(text) ? unitOf(text) : text };
  if (isReading) return asUnit;
  const options = splitOptions(text.replace(/(?<=^\d) ?& ?(?=\d$)/, '/'));
  const good = filled([cells.expected, cells.standard]).flatMap(splitOptions).map(folded);
  const isNamedGood = options.some((option) => good.includes(folded(option)));
  if (options.length > 1 && isNamedGood) return { options };
  if (unitOf(text) || looksLikeUnit(text)) return asUnit;

  const prompt = readPrompt(text);
  const kind = kindOf(text);
  if (prompt?.kind === 'status')
    return options.length > 1 ? { options } : { prompt: { kind: 'status' } };
  if (prompt?.kind === 'choice' && options.length === 1) return { prompt };
  if (kind === 'status' || kind === 'text' || kind === 'photo') return { prompt: { kind } };
  if (kind === 'reading') return { prompt: { kind } };
  const hasFigures = Boolean(cells.min ?? cells.max) || /\d/.test(cells.standard ?? '');
  const areStates = options.length > 2 || (options.length === 2 && options.every(statesAround));
  if (areStates) return { options };
  if (hasFigures || namesQuantity(cells.check ?? '') || prompt?.kind === 'reading') return asUnit;
  if (options.length === 2) return { options, isDoubtful: true };
  // Units are short. A word may be one, as "bottles" is, or say how to check.
  return { ...asUnit, isDoubtful: /\p{L}{5}/u.test(text) };
}
