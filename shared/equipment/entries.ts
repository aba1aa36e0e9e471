import type { Check, ChecklistVersion, Section } from '../checklists/checklist.ts';
import { type Equipment, idOfCode } from './equipment.ts';

export type Listed = Pick<ChecklistVersion, 'id' | 'sections'>;

/** The id that a check names its equipment by. Without a code, its section is the equipment. */
export function namedBy(section: Section, { equipmentCode }: Check): string {
  return equipmentCode ? idOfCode(equipmentCode) : section.id;
}

/** Every entry of a register, before merges are followed. */
export interface Entries {
  byId: Map<string, Equipment>;
  /** Other ids for an entry: those of its codes, and of sections that are all about it. */
  aliases: Map<string, string>;
}

/** Stored entries with no code, whose sections now have one. Those that were merged come last. */
function laterCodes(
  sections: Section[],
  stored: Map<string, Equipment>,
): { entry: Equipment; code: string }[] {
  return sections
    .flatMap((section) => {
      const [entry, code] = [stored.get(section.id), section.checks[0]?.equipmentCode];
      if (!entry || entry.code || !code) return [];
      const isWhole = section.checks.every((check) => namedBy(section, check) === idOfCode(code));
      return isWhole ? [{ entry, code }] : [];
    })
    .sort((a, b) => Number(!!a.entry.mergedInto) - Number(!!b.entry.mergedInto));
}

/** The stored entries, and those that the checklists imply. */
export function entriesOf(checklists: Listed[], stored: Equipment[]): Entries {
  const byId = new Map(stored.map((each) => [each.id, each]));
  const aliases = new Map<string, string>();
  // Codes come last, so that one entry's code outranks another's tag.
  for (const { id, tags = [] } of stored) for (const tag of tags) aliases.set(idOfCode(tag), id);
  for (const { id, code } of stored) if (code) aliases.set(idOfCode(code), id);

  function imply(entry: Equipment): void {
    if (!byId.has(entry.id) && !aliases.has(entry.id)) byId.set(entry.id, entry);
  }

  const sections = checklists.flatMap((checklist) => checklist.sections);
  // A section's stored entry takes the code that its checks are given later, and so keeps its place.
  for (const { entry, code } of laterCodes(sections, byId)) {
    if (byId.has(idOfCode(code)) || aliases.has(idOfCode(code))) continue;
    byId.set(entry.id, { ...entry, code });
    aliases.set(idOfCode(code), entry.id);
  }

  const mixed: Section[] = [];
  for (const section of sections) {
    const [id = section.id, other] = new Set(section.checks.map((each) => namedBy(section, each)));
    if (other) mixed.push(section);
    else imply({ id, name: section.title, code: section.checks[0]?.equipmentCode });
    if (!other && id !== section.id && !byId.has(section.id)) aliases.set(section.id, id);
  }
  // A section with several machines in it is a place. They have no names but their codes.
  for (const { id: parentId, title, checks } of mixed) {
    imply({ id: parentId, name: title });
    for (const { equipmentCode: code } of checks)
      if (code) imply({ id: idOfCode(code), name: code, code, parentId });
  }
  return { byId, aliases };
}
