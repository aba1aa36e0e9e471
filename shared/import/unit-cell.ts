import { oneLine } from '../checks/plain.ts';
import { readPrompt, splitOptions } from './prompts.ts';
import type { Item } from './read-check.ts';
import { unitOf } from './units.ts';

/** A Unit column says what to write: a unit, or else the states to choose from. */
export function readUnitCell(cell: string): Pick<Item, 'unit' | 'prompt'> {
  if (unitOf(cell)) return { unit: /^[℃℉]$/.test(cell) ? unitOf(cell) : oneLine(cell) };
  const prompt = readPrompt(cell);
  const isRate = splitOptions(cell).some(unitOf);
  return prompt && prompt.kind !== 'reading' && !isRate ? { prompt } : { unit: oneLine(cell) };
}
