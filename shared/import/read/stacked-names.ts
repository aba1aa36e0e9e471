import { oneLine, plain } from '../../checks/plain.ts';
import { isOnlyLimit, readLimit } from '../cells/limits.ts';
import { type Prompt, readPrompt, statesAround } from '../cells/prompts.ts';
import type { Cells } from '../cells/table-cells.ts';
import { namesMeasure, unitInLabel, unitOf } from '../cells/units.ts';
import { filled, joinNames } from '../texts.ts';

// Where checks run across, a check's name is stacked over its column. The tiers are ragged: one
// header row can hold a name in one column, a phase in the next and a unit in a third.

const TICKED =
  /\b(status|state|check|leaks?|noise|alarms?|test|blow ?down|ok|intact|clean|clear|in place|working)\b|\?$|状态|情况|是否|有无|检查|排污|异响|泄漏|正常$|^无(?!功)/i;
const PART =
  /^([a-cnr-w]{1,2}相?|[UI][a-c1-3]{1,2}|L\d(-L?[\dN])?|#?\d+[#A-Z]?|[ap]m|in|out|inlet|outlet|supply|return|[进出入]口?|[进出供回]水)$/i;

/** A name that asks for a tick and not a number. */
export function namesTick(name: string): boolean {
  return TICKED.test(plain(name));
}

/** "°C" is one; "Amps" is also a name, and "A" may be a phase. */
export function isUnitSign(cell: string): boolean {
  return unitOf(cell) !== undefined && !/^([ABCKL]|in|amps|volts|hours)$/i.test(plain(cell));
}

export interface StackedName {
  cells: Pick<Cells, 'section' | 'equipment' | 'check' | 'part' | 'unit' | 'standard'>;
  prompt?: Prompt;
  usualKind?: 'status' | 'reading';
}

/** `outer` is from the rows that name sections, and `inner` from those that name checks. */
export function unstack(outer: string[], inner: string[]): StackedName {
  const names = filled([...outer, ...inner]).map(oneLine);
  const cells: StackedName['cells'] = {};
  while (names.length > 1) {
    const last = names.at(-1) ?? '';
    if (isOnlyLimit(last)) cells.standard = last;
    else if (isUnitSign(last)) cells.unit = unitOf(last);
    else break;
    names.pop();
  }
  // A group's name alone would be the same for its kW and its kvar.
  if (cells.unit && names.length <= filled(outer).length) cells.part = cells.unit;
  const own = names.at(-1) ?? '';
  // "Current" over "L1 | L2 | L3" is one label with parts, not a section.
  if (names.length > 1 && PART.test(plain(own))) cells.part = names.pop();
  // A name with a limit in it stays in the label, where the limit is read.
  const sections = names.slice(0, Math.min(filled(outer).length, names.length - 1));
  const isSection = sections.length > 0 && !sections.some((name) => readLimit(name));
  if (isSection) cells.section = joinNames(sections);
  cells.check = joinNames(isSection ? names.slice(sections.length) : names);
  const prompt = optionsIn(own);
  if (namesTick(own) || prompt) return { cells, prompt, usualKind: 'status' };
  // The "A" under "Temperature (°C)" is a side.
  const units = names.map((name) => (isUnitSign(name) ? unitOf(name) : unitInLabel(name)));
  cells.unit ??= units.findLast(Boolean) ?? names.map((name) => unitOf(name)).findLast(Boolean);
  return { cells, usualKind: names.some(namesMeasure) ? 'reading' : undefined };
}

/** "Pump (On/Off)", "Leaks Y/N". */
function optionsIn(name: string): Prompt | undefined {
  const prompt = readPrompt(/[^( ]{1,8}\/[^) ]{1,16}(?=\)?$)/.exec(plain(name))?.[0] ?? '');
  const isKnown = prompt?.kind === 'choice' ? prompt.options.every(statesAround) : true;
  return isKnown && prompt?.kind !== 'reading' ? prompt : undefined;
}
