import { type ChecklistContent, checksOf, MAX_DOCUMENTS } from '../../checklists/checklist.ts';
import { distinctNames } from '../../documents/names.ts';
import { MAX_TAGS, matchKey } from '../../equipment/equipment.ts';
import { type Column, columnOf } from '../cells/columns.ts';
import { withoutPasswords } from '../cells/passwords.ts';
import { type Cells, unreadDoubts } from '../cells/table-cells.ts';
import { type DraftBuilder, subjectOf } from '../draft/builder.ts';
import type { Doubt, DraftCheck } from '../draft/draft.ts';
import type { Row } from '../sheet.ts';
import { looksSpoiled, readFacts, writeFacts } from './cells.ts';
import { FACTS, type Fact, type Machine } from './row.ts';

// The columns of a checklist's table that are about a check's machine.

export const FACT_COLUMNS = {
  code: 'equipmentCode',
  name: 'equipment',
  type: 'equipmentType',
  place: 'equipmentPlace',
  tags: 'equipmentTags',
  documents: 'equipmentDocuments',
} as const satisfies Record<Fact, Column>;

/** These say nothing of what sort of row it is. The name does, as it can be a section's title. */
export const MACHINE_COLUMNS = [
  'equipmentCode',
  'equipmentType',
  'equipmentPlace',
  'equipmentTags',
  'equipmentDocuments',
] as const satisfies Column[];

export function holdsCodes(title: string): boolean {
  return MACHINE_COLUMNS.some((column) => column === columnOf(title));
}

export function writeMachine(machine: Machine): Cells {
  const cells = writeFacts(machine);
  return Object.fromEntries(FACTS.map((fact) => [FACT_COLUMNS[fact], cells[fact]]));
}

/** Adds what a row says to what earlier rows said. Where they differ, the first stands. */
function learn(builder: DraftBuilder, said: Machine): Doubt[] {
  const key = matchKey(said.code);
  const known = builder.machines.get(key) ?? { code: said.code };
  const textOf = (value: string | string[] = ''): string => [value].flat().join(' > ');
  const doubts = (['name', 'type', 'place'] as const).flatMap((fact): Doubt[] => {
    const [first, other] = [textOf(known[fact]), textOf(said[fact])];
    if (!first || !other || matchKey(first) === matchKey(other)) return [];
    return [{ code: 'equipment-differs', text: `${said.code}: ${first} | ${other}`, ways: [] }];
  });
  const tags = [...new Set([...(known.tags ?? []), ...(said.tags ?? [])])];
  const documents = distinctNames([...(known.documents ?? []), ...(said.documents ?? [])]);
  for (const extra of [tags.splice(MAX_TAGS), documents.splice(MAX_DOCUMENTS)])
    if (extra.length > 0) doubts.push({ code: 'too-much', text: extra.join(', '), ways: [] });
  const lists = { ...(tags.length > 0 && { tags }), ...(documents.length > 0 && { documents }) };
  builder.machines.set(key, { ...said, ...known, ...lists });
  return doubts;
}

/** Gives a row's checks the code in its cells, and notes what else it says of that machine. */
export function putOnMachine(
  builder: DraftBuilder,
  row: Row,
  cells: Cells,
  checks: DraftCheck[] = [],
): void {
  const { facts, faults } = readFacts(
    Object.fromEntries(FACTS.map((fact) => [fact, cells[FACT_COLUMNS[fact]]])),
  );
  const { code, name, type, place = [], tags = [], documents = [] } = facts;
  const doubts = faults
    .filter(({ fact }) => code || fact !== 'name')
    .map(({ fact, ...fault }): Doubt => {
      return { ...fault, ways: fact === 'code' && code ? [{ name: 'keep-code', code }] : [] };
    });
  if (code) {
    const named = name && { name: withoutPasswords(name) };
    doubts.push(...learn(builder, { ...facts, ...named, code }));
    if (!looksSpoiled(code)) for (const check of checks) check.equipmentCode = code;
  } else if (faults.length === 0)
    doubts.push(...unreadDoubts([type ?? [], place, tags, documents].flat()));
  for (const doubt of doubts) builder.ask(doubt, row.source, subjectOf(checks));
}

/** Those of a draft that go to the register with this content: none whose code is still in doubt. */
export function machinesFor(content: ChecklistContent, machines: Machine[] = []): Machine[] {
  const used = new Set(checksOf(content).map((check) => matchKey(check.equipmentCode ?? '')));
  return machines.filter(({ code }) => used.has(matchKey(code)) || !looksSpoiled(code));
}
