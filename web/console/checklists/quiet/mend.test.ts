import { expect, onTestFinished, test, vi } from 'vitest';
import type { Check } from '../../../../shared/checklists/checklist.ts';
import { type Mend, outcomeOf } from './mend.ts';

const pressure: Check = { id: 'a', label: 'Pressure', kind: 'reading', unit: 'bar' };
const mode: Check = {
  ...{ id: 'b', label: 'Mode', kind: 'choice', severity: 'high' },
  ...{ options: ['Auto', 'Hand', 'Off'], expected: [] },
};

test.each<[Mend, object]>([
  [
    { min: '1,5', max: ' 4.5 ' },
    { min: 1.5, max: 4.5 },
  ],
  [{ min: '0' }, { min: 0 }],
  [{ min: ' ', max: '-3 BAR' }, { max: -3 }],
  [{ min: '１。５' }, { min: 1.5 }],
  [{ min: '40-60' }, { min: 40, max: 60 }],
  [{ max: '1,2 – 1,8 bar' }, { min: 1.2, max: 1.8 }],
  [{ min: '-8～2' }, { min: -8, max: 2 }],
  [{ min: '22±2' }, { min: 20, max: 24 }],
  [{ min: 'between 3 and 9' }, { min: 3, max: 9 }],
  [{ min: 'max 70' }, { max: 70 }],
  [
    { min: '>5', max: '9' },
    { min: 5, minExclusive: true, max: 9 },
  ],
])('%j gives the limits %j', (mend, normal) => {
  expect(outcomeOf(pressure, mend)).toEqual({ mended: { ...pressure, normal } });
});

test.each<[Mend, object]>([
  [{ min: '9', max: '5' }, { code: 'min_above_max' }],
  [{ max: '1,500' }, { code: 'two_readings', typed: '1,500', first: '1500', second: '1.5' }],
  [{ min: '60-40' }, { code: 'min_above_max' }],
  [{ min: '1,200-1,500' }, { code: 'unclear_range' }],
  [{ min: '40-60', max: '70' }, { code: 'two_limits' }],
  [{ min: '40-60 psi' }, { code: 'unread', typed: '40-60 psi' }],
  [{ min: '5 psi' }, { code: 'unread' }],
  [{ min: '5 mbar' }, { code: 'unread' }],
  [{ min: '40-' }, { code: 'unread' }],
  [{ min: '4o' }, { code: 'unread' }],
  [{ min: '1-2o' }, { code: 'unread' }],
  [{ min: '10 20' }, { code: 'unread' }],
  [
    { min: '1', max: 'high' },
    { code: 'unread', typed: 'high' },
  ],
  [{ max: '1e999' }, { code: 'unread' }],
])('%j is named as %j, and changes nothing', (mend, fault) => {
  expect(outcomeOf(pressure, mend)).toEqual({ fault: expect.objectContaining(fault) });
});

test('a limit must lie in the possible range, as in the editor', () => {
  const check = { ...pressure, possible: { max: 10 } };
  expect(outcomeOf(check, { max: '11' })).toEqual({ fault: { code: 'normal_not_possible' } });
});

test('an entry that is emptied again is no mend and no fault', () => {
  expect(outcomeOf(pressure, { min: '', max: ' ' })).toEqual({});
  expect(outcomeOf(mode, { expected: [] })).toEqual({});
});

test('good answers keep the order of the options, and must leave a bad one', () => {
  const { mended } = outcomeOf(mode, { expected: ['Off', 'Auto'] });
  expect(mended).toEqual({ ...mode, expected: ['Auto', 'Off'] });
  const all = { expected: ['Off', 'Hand', 'Auto'] };
  expect(outcomeOf(mode, all)).toEqual({ fault: { code: 'all_good' } });
});

test('a status check or a meter keeps its id and its severity, whatever else was typed', () => {
  expect(outcomeOf(mode, { becomes: 'status' })).toEqual({
    mended: { id: 'b', label: 'Mode', kind: 'status', severity: 'high' },
  });
  expect(outcomeOf(pressure, { min: '?', becomes: 'meter' })).toEqual({
    mended: { ...pressure, meter: true },
  });
});

test('a point may group thousands only in a language with decimal commas', () => {
  onTestFinished(() => void vi.unstubAllGlobals());
  const outcomeIn = (lang: string, max: string): object => {
    vi.stubGlobal('document', { documentElement: { lang } });
    vi.stubGlobal('navigator', { language: 'en-US@posix' });
    return outcomeOf(pressure, { max });
  };
  expect(outcomeIn('en', '1.125')).toMatchObject({ mended: { normal: { max: 1.125 } } });
  expect(outcomeIn('es', '1.125')).toMatchObject({ fault: { first: '1125', second: '1.1250' } });
  expect(outcomeIn('es', '1.1250')).toMatchObject({ mended: { normal: { max: 1.125 } } });
  expect(outcomeIn('es', '1.000-1.200')).toMatchObject({ fault: { code: 'unclear_range' } });
});
