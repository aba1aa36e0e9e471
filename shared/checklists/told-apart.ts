import { storable } from '../text.ts';
import { checkName, type Section } from './checklist.ts';
import type { Place } from './places.ts';

// One section can hold several machines, and "Pressure" then does not say whose it is.

/** That of a finding's title. */
const MAX_NAME_LENGTH = 600;

const mixed = new WeakMap<Section, boolean>();

function isMixed(section: Section): boolean {
  const codeOf = (check: Place['check']): string | undefined => check.equipmentCode?.toLowerCase();
  const known = mixed.get(section) ?? new Set(section.checks.map(codeOf)).size > 1;
  mixed.set(section, known);
  return known;
}

/** A check's location, after its machine's code if its section has several. */
export function whereOf({ section, check }: Place): string {
  return [isMixed(section) && check.equipmentCode, check.location].filter(Boolean).join(' · ');
}

/** For records, which give no location. It has the code if another machine there has such a check. */
export function recordedName({ section, check }: Place): string {
  const name = checkName(check);
  const hasTwin =
    check.equipmentCode &&
    isMixed(section) &&
    section.checks.some((other) => other.id !== check.id && checkName(other) === name);
  return hasTwin ? storable(`${check.equipmentCode} · ${name}`.slice(0, MAX_NAME_LENGTH)) : name;
}
