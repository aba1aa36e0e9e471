import type { ChecklistContent } from '../checklists/checklist.ts';
import { matchKey } from '../equipment/equipment.ts';
import { isInUse, type PlantDocument } from './document.ts';

const EXTENSION = /\.(?:pdf|jpe?g|png)$/i;

/** "Valves.pdf" and "valves" are one name, since Windows hides extensions. */
export function nameKey(name: string): string {
  return matchKey(withoutExtension(name.trim()));
}

export function withoutExtension(name: string): string {
  return name.replace(EXTENSION, '').trim() || name;
}

/** The keys that a name in a table may stand for, best first. A file's may come with its folders. */
export function keysOf(name: string): string[] {
  const fileName = EXTENSION.test(name.trim()) ? name.replace(/^.*[\\/]/, '') : name;
  return [nameKey(name), nameKey(fileName)];
}

export function distinctNames(names: string[]): string[] {
  const keys = names.map(nameKey);
  return names.filter((name, index) => keys.indexOf(nameKey(name)) === index);
}

export function finderOf(documents: PlantDocument[]): (name: string) => PlantDocument | undefined {
  const byKey = new Map(
    documents.filter(isInUse).flatMap((each) => each.names.map((name) => [nameKey(name), each])),
  );
  return (name) =>
    keysOf(name)
      .map((key) => byKey.get(key))
      .find(Boolean);
}

/** Every name that a checklist's sections and checks give. */
export function namesIn({ sections }: Pick<ChecklistContent, 'sections'>): string[] {
  return sections
    .flatMap((section) => [section, ...section.checks])
    .flatMap(({ documents = [] }) => documents);
}
