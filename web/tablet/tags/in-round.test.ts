import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { Section } from '../../../shared/checklists/checklist.ts';
import { placesOf } from '../../../shared/checklists/places.ts';
import { tagText } from '../../../shared/checklists/tag.ts';
import { idOfCode } from '../../../shared/equipment/equipment.ts';
import { buildRegister } from '../../../shared/equipment/register.ts';
import { equipmentTagText } from '../../../shared/tags/tag.ts';
import type { ReadingInHand } from '../rounds/reading-entry.ts';
import { isReading, placesOfTag } from './in-round.ts';

function section(title: string, ...codes: (string | undefined)[]): Section {
  const checks = codes.map((equipmentCode) => ({
    ...{ id: randomUUID(), kind: 'status' as const },
    ...{ label: equipmentCode ?? title, equipmentCode },
  }));
  return { id: randomUUID(), title, checks };
}

const [pumps, roof, dropped] = [
  section('Pumps', 'P-1', 'P-2'),
  section('Roof', undefined),
  section('Dropped', undefined),
];
const [service, boiler] = [section('Pump 2', 'P-2'), section('Boiler', 'B-1')];
const register = buildRegister(
  [
    { id: 'daily', sections: [pumps, roof] },
    { id: 'weekly', sections: [service, boiler] },
  ],
  [
    { id: 'house', name: 'Pump house', code: 'PH' },
    { id: idOfCode('P-1'), name: 'Pump 1', code: 'P-1', tags: ['036000291452'], parentId: 'house' },
  ],
);

test.each([
  ["a section's printed tag", tagText(pumps.id), ['P-1', 'P-2']],
  ['the same with Caps Lock on', tagText(roof.id).toUpperCase(), ['Roof']],
  ['that of a section which only this version has', tagText(dropped.id), ['Dropped']],
  ["another checklist's tag for the same machine", tagText(service.id), ['P-2']],
  ["a machine's printed tag", equipmentTagText(idOfCode('P-2')), ['P-2']],
  ['a code', 'p-2', ['P-2']],
  ['an attached UPC, read as an EAN', '0036000291452', ['P-1']],
  ['a place', 'PH', ['P-1']],
  ['a machine of another round', 'B-1', []],
  ['an unknown code', 'X', []],
])('%s leads to its checks', (_, tag, labels) => {
  const places = placesOf({ sections: [pumps, roof, dropped] });
  expect(placesOfTag(register, places, tag).map(({ check }) => check.label)).toEqual(labels);
});

const speed = { measure: { normal: { min: 1400, max: 1500 } }, earlier: [] };
const free = { measure: {}, earlier: [] };

test.each([
  ['54', free, true],
  ['-1234.5', free, true],
  ['1450', speed, true],
  ['4711', speed, false],
  ['01450', speed, false],
  ['4711', free, false],
  ['4711', undefined, false],
  ['P-101', free, false],
])('scanned %s on %j is a reading: %s', (text, inHand, expected) =>
  expect(isReading(text, inHand as ReadingInHand | undefined)).toBe(expected),
);
