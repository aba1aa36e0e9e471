import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import {
  type Check,
  type ChecklistVersion,
  checksOf,
  type Section,
} from '../checklists/checklist.ts';
import { diff } from '../checklists/diff.ts';
import { draftFaults } from '../checklists/draft-faults.ts';
import { idOfCode } from '../equipment/equipment.ts';
import { buildRegister } from '../equipment/register.ts';
import { addToAll, asOn, changeCheck, removeFromAll, type TypeChange } from './change-type.ts';
import { fleetOf } from './fleet.ts';
import { gapsOf } from './gaps.ts';
import { giveChecks } from './give-checks.ts';
import { listsOf } from './type-checks.ts';

const minus = (a: string, b: string) => [
  { checkId: a },
  { checkId: b },
  { op: '-' as const, count: 2 },
];
const whenOk = (checkId: string) => ({ answer: { checkId, isOneOf: ['ok'] } });

function handler(number: number, max = 250): Section {
  const [fan, supply, back, delta, filter] = Array.from({ length: 5 }, () => randomUUID());
  const checks: Check[] = [
    { id: fan, kind: 'status', label: 'Fan', location: `Roof ${number}` },
    { id: supply, kind: 'reading', label: 'Supply', unit: '°C' },
    { id: back, kind: 'reading', label: 'Return', unit: '°C' },
    { id: delta, kind: 'calculated', label: 'Delta', formula: minus(back, supply) },
    { id: filter, kind: 'reading', label: 'Filter', normal: { max }, appliesWhen: whenOk(fan) },
  ];
  const equipmentCode = `AHU-${number}`;
  return {
    ...{ id: randomUUID(), title: equipmentCode, instructions: 'Isolate first' },
    checks: checks.map((check) => ({ ...check, equipmentCode })),
  };
}

function without(section: Section, ...labels: string[]): Section {
  return { ...section, checks: section.checks.filter(({ label }) => !labels.includes(label)) };
}

const list = (title: string, sections: Section[]): ChecklistVersion => {
  return { id: randomUUID(), version: 1, digest: '', publishedAtMs: 0, title, sections };
};
const handlers = (from: number, count: number) =>
  Array.from({ length: count }, (_, at) => handler(from + at));

function plant(machineCount: number, ...checklists: ChecklistVersion[]) {
  const stored = Array.from({ length: machineCount }, (_, at) => {
    const code = `AHU-${at + 1}`;
    return { id: idOfCode(code), code, name: code, type: 'Air handler' };
  });
  const fleet = fleetOf(buildRegister(checklists, stored), checklists, 'AIR HANDLER');
  const lists = listsOf(fleet);
  const checksNamed = (label: string) =>
    lists.flatMap(({ checks }) => checks.filter(({ usual }) => usual.check.label === label));
  const membersOf = (label: string) => checksNamed(label).flatMap(({ members }) => members);
  function edit(label: string, patch: object): TypeChange {
    const members = membersOf(label);
    const edits = members.map(
      (each) => [each, { ...asOn(fleet, members[0], each), ...patch }] as const,
    );
    return changeCheck(fleet, members[0], new Map(edits));
  }
  /** The plant once a change is published. */
  function after({ contents }: TypeChange) {
    expect([...contents.values()].flatMap(draftFaults)).toEqual([]);
    return plant(machineCount, ...checklists.map((each) => ({ ...each, ...contents.get(each) })));
  }
  const exceptions = () =>
    lists
      .flatMap(({ checks }) => checks.flatMap((check) => check.exceptions))
      .map(
        ({ member, fields }) => `${member.listing.machine.code} ${member.check.label} ${fields}`,
      );
  return { fleet, lists, checklists, membersOf, edit, after, exceptions };
}

test('one change reaches 40 machines on two checklists, and keeps their ids and exceptions', () => {
  const floors = [
    list('East', handlers(1, 25)),
    list('West', [...handlers(26, 14), handler(40, 400)]),
  ];
  const before = plant(40, ...floors);
  expect(before.exceptions()).toEqual(['AHU-40 Filter normal']);

  const change = before.edit('Filter', { unit: 'Pa' });
  const changes = [...change.contents].flatMap(([old, next]) => diff(old, next));
  expect(changes.map(({ fields }) => fields)).toEqual(Array(40).fill(['unit']));
  expect(before.after(change).exceptions()).toEqual(['AHU-40 Filter normal']);
});

test("a new condition or formula names each machine's own checks, and skips one that lacks them", () => {
  const [first, second] = handlers(1, 2);
  const [fan, supply, back] = first.checks.map(({ id }) => id);
  const before = plant(
    3,
    list('East', [first]),
    list('West', [second, without(handler(3), 'Fan', 'Filter')]),
  );
  const change = before.edit('Delta', { formula: minus(supply, back), appliesWhen: whenOk(fan) });
  const [ownFan, ownSupply, ownBack] = second.checks.map(({ id }) => id);
  expect(before.after(change).membersOf('Delta')[1].check).toMatchObject({
    formula: minus(ownSupply, ownBack),
    appliesWhen: whenOk(ownFan),
  });
  expect(change.leftOut.map(({ machine }) => machine.code)).toEqual(['AHU-3']);
});

test('a condition on a check of some other machine stays on that one', () => {
  const mains: Check = { id: randomUUID(), kind: 'status', label: 'Mains on' };
  const before = plant(
    2,
    list('All', [{ id: randomUUID(), title: 'Panel', checks: [mains] }, ...handlers(1, 2)]),
  );
  const members = before
    .after(before.edit('Fan', { appliesWhen: whenOk(mains.id) }))
    .membersOf('Fan');
  expect(members.map(({ check }) => check.appliesWhen)).toEqual(Array(2).fill(whenOk(mains.id)));
});

test('a check is added to each machine that has none like it, and removed again', () => {
  const before = plant(3, list('All', handlers(1, 3)));
  const { fleet } = before;
  const appliesWhen = whenOk(before.membersOf('Fan')[0].check.id);
  const check: Check = { id: randomUUID(), kind: 'status', label: 'Belt', appliesWhen };
  const added = before.after(
    addToAll(fleet, fleet.listings[0], { check, listings: fleet.listings }, randomUUID),
  );
  expect(added.membersOf('Belt').map((each) => each.check.equipmentCode)).toEqual([
    'AHU-1',
    'AHU-2',
    'AHU-3',
  ]);
  expect(added.exceptions()).toEqual([]);

  const { listings } = added.fleet;
  expect(addToAll(added.fleet, listings[0], { check, listings }, randomUUID).contents.size).toBe(0);
  expect(added.after(removeFromAll(added.membersOf('Belt'))).checklists).toEqual(before.checklists);
});

test('a new machine and an incomplete one are given what most have, linked to their own checks', () => {
  const extra = handler(1, 400);
  extra.checks.push({ id: randomUUID(), kind: 'status', label: 'Heater', equipmentCode: 'AHU-1' });
  const before = plant(
    6,
    list('All', [extra, ...handlers(2, 2), without(handler(4), 'Return', 'Delta')]),
  );
  const gaps = gapsOf(before.fleet, before.lists);
  expect(gaps.map(({ machine, missing }) => `${machine.code} ${missing.length}`)).toEqual([
    'AHU-4 2',
    'AHU-5 5',
    'AHU-6 5',
  ]);

  const wanted = gaps.map(({ machine }) => ({ machine, list: before.lists[0] }));
  const after = before.after(giveChecks(before.fleet, wanted, randomUUID));
  expect([gapsOf(after.fleet, after.lists), after.exceptions()]).toEqual([
    [],
    ['AHU-1 Filter normal'],
  ]);
  const sections = after.checklists[0].sections.slice(3);
  expect(
    sections.map(
      ({ title, instructions, checks }) =>
        `${title} ${instructions}: ${checks.map(({ label }) => label)}`,
    ),
  ).toEqual(
    [4, 5, 6].map((number) => `AHU-${number} Isolate first: Fan,Supply,Return,Delta,Filter`),
  );
  expect(checksOf({ sections }).flatMap(({ location }) => location ?? [])).toEqual(['Roof 4']);
});

test("a machine on one floor's checklist is not missing from another's", () => {
  const { fleet, lists } = plant(5, list('East', handlers(1, 3)), list('West', handlers(4, 1)));
  expect(gapsOf(fleet, lists)).toMatchObject([
    { machine: { code: 'AHU-5' }, suggested: [{ title: 'East' }] },
  ]);
});
