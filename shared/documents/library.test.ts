import { expect, test } from 'vitest';
import type { Check, Section } from '../checklists/checklist.ts';
import { type Equipment, idOfCode } from '../equipment/equipment.ts';
import { buildRegister } from '../equipment/register.ts';
import type { PlantDocument } from './document.ts';
import { type Listing, openLibrary } from './library.ts';

function document(title: string, fields: Partial<PlantDocument> = {}): PlantDocument {
  const file = { name: 'x.pdf', mediaType: 'application/pdf', bytes: 1, sha256: '' } as const;
  const held = { names: [title], types: [] };
  return { id: title, title, file, revision: 1, revisedAtMs: 0, ...held, ...fields };
}

function checklist(id: string, equipmentCode: string, documents?: string[]) {
  const check: Check = { id, kind: 'status', label: 'Seal', equipmentCode, documents };
  const section: Section = { id: `section-${id}`, title: equipmentCode, checks: [check] };
  return { id, sections: [section], place: { checklistId: id, checkId: id, section, check } };
}

function titles(listings: Listing[]): string[] {
  return listings.map(({ title, document }) => (document ? title : `${title}?`));
}

const [daily, weekly, spare] = [
  checklist('daily', 'P-1', ['seal.PDF']),
  checklist('weekly', 'P-1', ['Gland', 'Seal', 'Withdrawn']),
  checklist('spare', 'P-9'),
];
const pump: Equipment = { id: 'pump', name: 'Pump', code: 'P-1', type: 'Pump', parentId: 'house' };
const house: Equipment = { id: 'house', name: 'Boiler house', documents: ['Valves'] };
const standby: Equipment = { id: idOfCode('P-9'), name: 'P-9', code: 'P-9', documents: ['Curve'] };
const documents = [
  document('Valves'),
  document('Pump manual', { types: ['pump'] }),
  document('Seal'),
  document('Curve'),
  document('Withdrawn', { removed: true, types: ['pump'] }),
];
const libraryWith = (other = standby) =>
  openLibrary(documents, buildRegister([daily, weekly, spare], [pump, house, other]));

test('a check has its point’s documents, then its machine’s, its type’s and its place’s', () => {
  const library = libraryWith();
  const around = ['Pump manual', 'Valves'];
  expect(titles(library.onCheck(daily.place))).toEqual(['Seal', 'Gland?', 'Withdrawn?', ...around]);
  expect(titles(library.onEquipment('pump'))).toEqual([...around, 'Seal', 'Gland?', 'Withdrawn?']);
  expect(titles(library.onCheck(spare.place))).toEqual(['Curve']);
});

test('one on a merged entry shows on the machine that it was merged into', () => {
  const merged = { ...standby, mergedInto: 'pump' };
  expect(titles(libraryWith(merged).onEquipment('pump'))[0]).toBe('Curve');
  expect(titles(libraryWith().onEquipment('pump'))).not.toContain('Curve');
});

test('a round on an older version shows what the latest names, or its own if the check is gone', () => {
  const older = (id: string) => checklist(id, 'P-9', ['Seal']).place;
  expect(titles(libraryWith().onCheck(older('spare')))).toEqual(['Curve']);
  expect(titles(libraryWith().onCheck(older('gone')))).toEqual(['Seal']);
});
