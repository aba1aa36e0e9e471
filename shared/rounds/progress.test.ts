import { expect, test } from 'vitest';
import type { Section } from '../checklists/checklist.ts';
import type { Place } from '../checklists/places.ts';
import type { Value } from '../checklists/value.ts';
import type { Outage } from '../outages/outage.ts';
import { expectedValue, restOfSection } from './bulk.ts';
import { type RoundState, roundProgress } from './progress.ts';

const choice = { kind: 'choice' as const, label: 'Choice', options: ['On', 'Off'] };
const section: Section = {
  id: 'pumps',
  title: 'Pumps',
  checks: [
    { ...choice, id: 'standby', expected: ['Off'] },
    {
      id: 'noise',
      label: 'Noise',
      kind: 'status',
      appliesWhen: { answer: { checkId: 'standby', isOneOf: ['On'] } },
    },
    { ...choice, id: 'either', expected: ['On', 'Off'] },
    { id: 'pressure', label: 'Pressure', kind: 'reading' },
    { id: 'seal', label: 'Seal', kind: 'status' },
  ],
};
const sealOutage: Outage = {
  id: 'o',
  checklistId: 'list',
  sectionId: 'pumps',
  checkIds: ['seal'],
  reason: 'Repair',
  byName: 'Sample',
  fromMs: 0,
  untilMs: 10,
};

function state(values: Record<string, Value>, rest: Partial<RoundState> = {}): RoundState {
  const clock = { time: '02:00', weekday: 1 };
  return {
    clock,
    outages: [],
    valueOf: (id) => values[id] ?? null,
    ...rest,
  };
}
const ids = (places: Place[]) => places.map(({ check }) => check.id);

test('a check is not asked for while its condition fails or it is out of service', () => {
  const now = state({ standby: { choice: 'Off' } }, { outages: [sealOutage] });
  const { asked, unanswered } = roundProgress({ sections: [section] }, now);
  expect(ids(asked)).toEqual(['standby', 'either', 'pressure']);
  expect(ids(unanswered)).toEqual(['either', 'pressure']);
  expect(ids(roundProgress({ sections: [section] }, { ...now, outages: [] }).asked)).toContain(
    'seal',
  );
});

test('bulk answers only checks with one good answer, and none that its own answers rule out', () => {
  expect([...restOfSection(section, state({}), expectedValue)]).toEqual([
    ['standby', { choice: 'Off' }],
    ['seal', { status: 'ok' }],
  ]);
});

test('bulk changes no answer, and passes over equipment that is out of service', () => {
  const running = state({ standby: { choice: 'On' } }, { outages: [sealOutage] });
  expect([...restOfSection(section, running, expectedValue).keys()]).toEqual(['noise']);
});
