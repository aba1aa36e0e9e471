import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { type Check, type ChecklistContent, checksOf } from './checklist.ts';
import { diff, nameOf } from './diff.ts';
import { draftFaults } from './draft-faults.ts';
import {
  addCheck,
  changeChecks,
  changeItems,
  duplicate,
  move,
  moveToSection,
  remove,
  withKind,
  withNewIds,
} from './edit.ts';

const status = (id: string): Check => ({ id, label: id, kind: 'status' });

/** "A:abc B:d" is two sections, in which every title and label is also the id. */
const make = (plan: string): ChecklistContent => ({
  title: 'Round',
  sections: plan.split(' ').map((part) => {
    const [id = '', checks = ''] = part.split(':');
    return { id, title: id, checks: [...checks].map(status) };
  }),
});
const planOf = ({ sections }: ChecklistContent) =>
  sections.map(({ title, checks }) => `${title}:${checks.map(nameOf).join('')}`).join(' ');
const dependent = (content: ChecklistContent, ids: string, checkId: string) =>
  changeItems(content, new Set(ids), (item) => ({
    ...item,
    appliesWhen: { answer: { checkId, isOneOf: ['ok'] } },
  }));

describe('editing', () => {
  test.each([
    ['A:abc B:d', 'b', -1, 'A:bac B:d'],
    ['A:abc B:d', 'a', -1, 'A:abc B:d'],
    ['A:abc B:d', 'c', 1, 'A:ab B:cd'],
    ['A:abc B:d', 'd', -1, 'A:abcd B:'],
    ['A:abc B:d', 'ab', 1, 'A:cab B:d'],
    ['A:abc B:d', 'ac', -1, 'A:acb B:d'],
    ['A:a B: C:b', 'a', 1, 'A: B:a C:b'],
    ['A:abc B:d', 'A', 1, 'B:d A:abc'],
    ['A:abc B:d', 'B', 1, 'A:abc B:d'],
  ] as const)('in %s, moving %s by %i gives %s', (plan, ids, step, expected) => {
    expect(planOf(move(make(plan), new Set(ids), step))).toBe(expected);
  });

  test('checks are added, removed and moved to another section', () => {
    const content = make('A:abc B:d');
    expect(planOf(addCheck(content, 'a', status('x')))).toBe('A:axbc B:d');
    expect(planOf(addCheck(content, 'B', status('x')))).toBe('A:abc B:dx');
    expect(planOf(remove(content, new Set('bB')))).toBe('A:ac');
    expect(planOf(moveToSection(content, new Set('ca'), 'B'))).toBe('A:b B:dac');
    expect(planOf(duplicate(content, new Set('ab'), randomUUID))).toBe('A:ababc B:d');
  });

  test('what an edit leaves alone stays the same object', () => {
    const content = make('A:ab B:d');
    const [a, b] = changeChecks(content, new Set('a'), (check) => withKind(check, 'text')).sections;
    expect(a?.checks[0]?.kind).toBe('text');
    expect(a?.checks[1]).toBe(content.sections[0]?.checks[1]);
    expect(b).toBe(content.sections[1]);
  });

  test('a copied section has new ids, and only conditions inside it follow', () => {
    const content = dependent(dependent(make('A:abc B:d'), 'Ab', 'a'), 'c', 'd');
    const doubled = duplicate(content, new Set('A'), randomUUID);
    const [original, copy] = doubled.sections;
    const [a, b, c] = copy?.checks ?? [];
    expect(planOf(doubled)).toBe('A:abc A:abc B:d');
    expect(original).toBe(content.sections[0]);
    expect(new Set([...doubled.sections, ...checksOf(doubled)].map(({ id }) => id)).size).toBe(10);
    expect([copy, b, c].map((item) => item?.appliesWhen?.answer?.checkId)).toEqual([
      a?.id,
      a?.id,
      'd',
    ]);
  });

  test('another kind keeps the guidance and drops the limits', () => {
    const reading: Check = {
      id: 'a',
      label: 'a',
      kind: 'reading',
      normal: { max: 3 },
      location: 'Roof',
    };
    expect(withKind(reading, 'choice')).toEqual({
      ...status('a'),
      kind: 'choice',
      location: 'Roof',
      options: [],
      expected: [],
    });
  });
});

describe('what changed', () => {
  const told = (before: ChecklistContent, after: ChecklistContent) =>
    diff(before, after).map((change) => {
      const name = nameOf(change.after ?? change.before ?? before);
      const sign = `${change.before ? '' : '+'}${change.after ? '' : '-'}${change.moved ? '^' : ''}`;
      return [sign + name, ...change.fields].join(' ');
    });

  test.each([
    ['A:abcd', 'A:abcd', []],
    ['A:abcd', 'A:bcda', ['^a']],
    ['A:abcd', 'A:dabc', ['^d']],
    ['A:abcd', 'A:xacd', ['+x', '-b']],
    ['A:ab B:c', 'A:a B:bc', ['^b']],
    ['A:a B:b C:c', 'C:c A:a B:b', ['^C']],
    ['A:a B:bc', 'A:ab', ['^b', '-B', '-c']],
  ])('from %s to %s: %j', (before, after, expected) => {
    expect(told(make(before), make(after))).toEqual(expected);
  });

  test('a change names its fields, and a switch that is off is no change', () => {
    const before = make('A:ab');
    const after = changeChecks(dependent(before, 'A', 'a'), new Set('b'), ({ id }) => ({
      id,
      label: 'z',
      kind: 'reading',
      meter: false,
      normal: { min: 0 },
    }));
    expect(told(before, { ...after, title: 'Night', allowBulk: false })).toEqual([
      'Night title',
      'A appliesWhen',
      'z label kind normal',
    ]);
  });
});

describe('faults of a draft', () => {
  const told = (content: ChecklistContent) =>
    draftFaults(withNewIds(content, randomUUID)).map(({ name, code, field }) => [
      name,
      code,
      field,
    ]);

  test('a sound draft has none, also with new ids', () => {
    expect(told(dependent(make('A:a B:b'), 'b', 'a'))).toEqual([]);
  });

  test('a blank draft needs a title and a section', () => {
    expect(told({ title: '', sections: [] })).toEqual([
      ['', 'empty', 'title'],
      ['', 'no_sections', undefined],
    ]);
  });

  test('each is tied to its section or check', () => {
    const checks: Check[] = [
      { id: 'a', label: 'a', kind: 'reading', normal: { min: NaN, max: NaN } },
      { id: 'b', label: 'b', kind: 'choice', options: ['On'], expected: [] },
      { id: 'c', label: 'c', kind: 'reading', possible: { min: 2, max: 1 } },
      { ...status('d'), appliesWhen: { answer: { checkId: 'b', isOneOf: [] } } },
    ];
    const content = checks.reduce((all, check) => addCheck(all, 'A', check), make('A: B:'));
    expect(told(content)).toEqual([
      ['a', 'not_a_number', 'normal'],
      ['b', 'option_count', 'options'],
      ['d', 'no_answer', 'appliesWhen'],
      ['B', 'no_checks', undefined],
      ['c', 'min_above_max', undefined],
    ]);
  });
});

test("a new check is on its neighbour's machine, and the copy of a section is on none", () => {
  const check: Check = { id: 'a', kind: 'status', label: 'Leaks', equipmentCode: 'P-1' };
  const content = { title: 'Round', sections: [{ id: 's', title: 'Pump', checks: [check] }] };
  const codesOf = (edited: ChecklistContent) => checksOf(edited).map((each) => each.equipmentCode);
  const added: Check = { id: 'b', kind: 'status', label: '' };
  expect(codesOf(addCheck(content, 'a', added))).toEqual(['P-1', 'P-1']);
  expect(codesOf(addCheck(content, 's', added))).toEqual(['P-1', 'P-1']);
  expect(codesOf(duplicate(content, new Set(['a']), randomUUID))).toEqual(['P-1', 'P-1']);
  expect(codesOf(duplicate(content, new Set(['s']), randomUUID))).toEqual(['P-1', undefined]);
});
