import { sectionOfTag } from '../checklists/tag.ts';
import { plain } from '../checks/plain.ts';
import { type Equipment, idOfCode, matchKey } from '../equipment/equipment.ts';
import type { Register } from '../equipment/register.ts';
import { storable } from '../text.ts';
import type { Words } from '../words/words.ts';

const PREFIX = 'shiftcheck:equipment:';

/** What an entry's printed tag says. It outlives a new name, a new code and a merge. */
export function equipmentTagText(id: string): string {
  return PREFIX + id;
}

/** A code as it is kept. A camera reports a GS1 code's separators, and most wedges do not. */
export function tidyTag(scanned: string): string {
  return plain(storable(scanned).replace(/[^\P{Cc}\s]/gu, ''));
}

/** The section or the entry that one of ShiftCheck's own tags names, even with Caps Lock on. */
export function idOnTag(tag: string): string | undefined {
  const text = matchKey(tag);
  return text.startsWith(PREFIX) ? text.slice(PREFIX.length) : sectionOfTag(text);
}

/** A scanned tag, for a record. One of ShiftCheck's own holds only an id, which tells a reader nothing. */
export function tagForRecord(tag: string, t: Words): string {
  return idOnTag(tag) ? t('entry.printedTag') : tag;
}

/** Scanners report one UPC-A symbol as 12 digits, or as the EAN-13 that has a 0 before them. */
function spellingsOf(tag: string): string[] {
  if (/^\d{12}$/.test(tag)) return [tag, `0${tag}`];
  return /^0\d{12}$/.test(tag) ? [tag, tag.slice(1)] : [tag];
}

export function sameTag(a: string, b: string): boolean {
  return spellingsOf(matchKey(a)).includes(matchKey(b));
}

/** The equipment that a tag names: a printed one, a code, or one that was attached. */
export function equipmentOfTag(register: Register, tag: string): Equipment | undefined {
  const ids = [idOnTag(tag), ...spellingsOf(tag).map(idOfCode)];
  return ids.map(register.get).find(Boolean);
}

/** A code that a machine once had stays among its tags for as long as checks name it by that. */
export function isNamedByChecks(register: Register, id: string, tag: string): boolean {
  return register
    .pointsOn(id)
    .flatMap(({ checks }) => checks)
    .some(({ check }) => sameTag(check.equipmentCode ?? '', tag));
}
