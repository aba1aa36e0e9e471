import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Listed } from '../../equipment/entries.ts';
import type { Equipment } from '../../equipment/equipment.ts';
import { buildRegister } from '../../equipment/register.ts';
import { byId, planEntries } from '../../register/plan.ts';
import { toSheet } from '../sheet.ts';
import { draftOf } from '../testing/drafts.ts';
import { applyRows } from './apply-rows.ts';
import { entryChanges } from './changes.ts';
import { faultsBeside, readRegisterTable, toRegisterTable } from './register-table.ts';

/** A site's register, to which tables are imported. Each gives its faults or its changes. */
function site(checks: string[] = [], stored: Equipment[] = []) {
  const latest: Listed[] = checks.length > 0 ? [{ id: 'list', ...draftOf(checks) }] : [];
  const register = () => buildRegister(latest, stored);
  function load(rows: (string | string[])[]): string[] {
    const grid = rows.map((row) => (typeof row === 'string' ? row.split('|') : row));
    const table = readRegisterTable([toSheet('', grid)]);
    if (table.outcome === 'refused') return [table.code];
    const faults = faultsBeside(register(), table);
    if (faults.length > 0) return faults.map(({ source, code }) => `${source.row} ${code}`);
    const plan = planEntries(latest, stored, applyRows(register(), stored, table.rows, randomUUID));
    stored = [...byId([...stored, ...plan.steps.map(({ entry }) => entry)]).values()];
    return entryChanges(plan.before, plan)
      .map(({ label, isNew, facts }) =>
        [isNew ? `+ ${label}` : label, ...facts.map(({ fact, to }) => `${fact}=${to}`)].join('; '),
      )
      .sort();
  }
  return { load, exported: () => toRegisterTable(register()) };
}

test.each([
  'Code|Name|Type|Place',
  'ID|Description|Class|Location',
  '设备编号|设备名称|类型|位置',
  'Código|Nombre|Tipo|Lugar',
])('a place is a path or a code, even of a later row: %s', (header) => {
  const rows = ['Asset list', header, 'P-1|Pump||B-1', 'B-1|Boiler|Boiler|Works / Hall', 'Page 1'];
  expect(site().load(rows)).toEqual([
    '+ Boiler (B-1); type=Boiler; place=Works > Hall',
    '+ Hall; place=Works',
    '+ Pump (P-1); place=Works > Hall > Boiler (B-1)',
    '+ Works',
  ]);
});

test('places of one name in two buildings stay two, and a second import changes nothing', () => {
  const { load } = site();
  const rows = ['Code|Name|Place', '1|Fan|A > Roof', '2|Fan|B > Roof', '|Roof|B'];
  expect(load(rows).filter((line) => line.startsWith('+ Roof'))).toHaveLength(2);
  expect(load(rows)).toEqual([]);
});

test('a section takes the code of the row that names it, and goes into the path that names it', () => {
  const { load } = site(['Section|Check', 'Boiler 1|Flame', 'Hall|Floor dry']);
  expect(load(['Code|Name|Place', 'B-1|boiler 1|Works > Hall'])).toEqual([
    '+ Works',
    'Hall; place=Works',
    'boiler 1 (B-1); code=B-1; name=boiler 1; place=Works > Hall',
  ]);
});

test('of two sections with one name, neither takes a code', () => {
  const { load } = site(['Section|Check', 'Fan|Noise', 'Hall|Floor dry', 'Fan|Belt']);
  expect(load(['Code|Name', 'F-1|Fan'])).toEqual(['+ Fan (F-1)']);
});

test('a blank cell clears, and a column that is left out does not', () => {
  const { load } = site();
  load(['Code|Name|Type|Place|Tags', 'P-1|Pump|Pump|Hall|T1, T2']);
  expect(load(['Code|Tags', 'p-1|T2'])).toEqual(['Pump (P-1); tags=T2']);
  expect(load(['Code|Name|Type|Place', 'T2'])).toEqual(['Pump (P-1); type=; place=']);
});

test('a machine names its documents, and an export brings them back the same', () => {
  const { load, exported } = site();
  expect(load(['Code|Name|Drawings', 'B-1|Boiler|valves.pdf, Burner manual'])).toEqual([
    '+ Boiler (B-1); documents=valves.pdf; Burner manual',
  ]);
  expect([...load(exported()), ...load(['Code|Name', 'B-1|Boiler'])]).toEqual([]);
  expect(load(['Code|Documents', 'B-1|'])).toEqual(['Boiler (B-1); documents=']);
});

test("an export's Id follows a new code and a place's new name", () => {
  const { load, exported } = site();
  load(['Code|Name|Place', 'P-1|Pump|Hall']);
  const [header, hall, pump] = exported();
  expect(load([header, hall.with(1, 'Shed'), pump.with(0, 'P-2')])).toEqual([
    'Pump (P-2); code=P-2; tags=P-1',
    'Shed; name=Shed',
  ]);
});

test('each row that cannot be saved is named', () => {
  const { load } = site();
  load(['Code|Name', '007|Pump']);
  expect(
    load(['Code|Name|Type', '7|Pump', 'F-1|Fan', 'f-1|Fan', '||Valve', '02-Jan', 'X'.repeat(61)]),
  ).toEqual(['2 spoiled-code', '4 repeated', '5 unnamed', '6 spoiled-code', '7 too-much']);
  expect(load(['Colour|Size', 'red|2'])).toEqual(['no-equipment']);
  expect(() => load(['Code|Place', 'A|B', 'B|A'])).toThrow('inside itself');
});

test('any register imports back unchanged from its own table', () => {
  const text = fc.constantFrom(
    'Hall',
    'A > B',
    'In/out',
    '=1',
    '-',
    '["a"]',
    '007',
    '1E+5',
    'Date',
    'x, y',
  );
  const maybe = fc.option(text, { nil: undefined });
  const entry = fc.record({ name: text, code: maybe, type: maybe, tag: maybe, parent: fc.nat(12) });
  const property = fc.property(fc.array(entry, { minLength: 1, maxLength: 8 }), (entries) => {
    const taken = new Set<string | undefined>();
    const free = (code?: string) => (taken.has(code) ? undefined : taken.add(code) && code);
    const stored = entries.map(({ name, code, type, tag, parent }, at): Equipment => {
      const [own, other] = [free(code), free(tag)];
      const parentId = parent < at ? `e${parent}` : undefined;
      return { id: `e${at}`, name, type, parentId, code: own, tags: other ? [other] : undefined };
    });
    const { load, exported } = site([], stored);
    expect(load(exported())).toEqual([]);
  });
  fc.assert(property, { seed: 16, numRuns: 200 });
});
