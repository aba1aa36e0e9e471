import type { Check, ChecklistContent, Section } from '../../../shared/checklists/checklist.ts';
import type { Limits } from '../../../shared/checks/range.ts';
import type { Label, Words } from '../../../shared/words/words.ts';

export const BOILERS = ['B-1', 'B-2'] as const;
/** The first is on duty, and so is on the daily list as well as the weekly one. */
export const FEED_PUMPS = ['FP-1', 'FP-2'] as const;
export const GAS_METER = 'GM-1';

/** 555 0100 to 555 0199 are kept for fiction. */
const CALL_NUMBER = '555 0142';

export type BoilerChecklists = Record<'daily' | 'weekly' | 'quarterly', ChecklistContent>;

/** The boiler house's lists name their machines by code, and so share them. */
export function boilerChecklists(newId: () => string, t: Words): BoilerChecklists {
  const reading = (label: Label, unit?: string, normal?: Limits, more?: Partial<Check>): Check =>
    ({ id: newId(), kind: 'reading', label: t(label), unit, normal, ...more }) as Check;
  const status = (label: Label): Check => ({ id: newId(), kind: 'status', label: t(label) });
  const machine = (equipmentCode: string, title: string, checks: Check[]): Section => ({
    id: newId(),
    title,
    checks: checks.map((check) => ({ ...check, equipmentCode })),
  });
  const eachBoiler = (checks: () => Check[]): Section[] =>
    BOILERS.map((code, at) => machine(code, t('sample.boiler.name', { number: at + 1 }), checks()));
  const feedPump = (code: string, at: number, more: Check[] = []): Section =>
    machine(code, t('sample.feedPump.name', { number: at + 1 }), [
      reading('sample.feedPump.bearing', '°C', { max: 75 }),
      ...more,
    ]);

  function boilerChecks(): Check[] {
    const inlet = reading('sample.boiler.inlet', '°C', { min: 80, max: 95 });
    const outlet = reading('sample.boiler.outlet', '°C', { max: 150 });
    return [
      reading('sample.boiler.steam', 'bar', { min: 7, max: 9 }),
      inlet,
      outlet,
      {
        id: newId(),
        kind: 'calculated',
        label: t('sample.boiler.deltaT'),
        unit: 'K',
        normal: { min: 20, max: 45 },
        formula: [{ checkId: outlet.id }, { checkId: inlet.id }, { op: '-', count: 2 }],
      },
      reading('sample.boiler.flue', '°C', {
        maxFormula: [{ checkId: inlet.id }, 70, { op: '+', count: 2 }],
      }),
      reading(
        'sample.boiler.ph',
        undefined,
        { min: 10.5, max: 12 },
        { critical: { min: 9, max: 12.8 }, criticalInstruction: t('sample.boiler.ifPh') },
      ),
      reading(
        'sample.boiler.conductivity',
        'µS/cm',
        { max: 4000 },
        { critical: { max: 6000 }, criticalInstruction: t('sample.boiler.ifConductivity') },
      ),
      reading('sample.boiler.hours', 'h', undefined, { meter: true }),
    ];
  }

  return {
    daily: {
      title: t('sample.boiler.title'),
      callNumber: CALL_NUMBER,
      sections: [
        ...eachBoiler(boilerChecks),
        feedPump(FEED_PUMPS[0], 0),
        machine(GAS_METER, t('sample.gas.name'), [
          reading('sample.gas.reading', 'm³', undefined, { meter: true, perDay: { max: 3000 } }),
        ]),
      ],
    },
    weekly: {
      title: t('sample.feedPump.title'),
      sections: FEED_PUMPS.map((code, at) =>
        feedPump(code, at, [
          reading('sample.feedPump.discharge', 'bar', { min: 10, max: 13 }),
          status('sample.feedPump.seal'),
        ]),
      ),
    },
    quarterly: {
      title: t('sample.safety.title'),
      callNumber: CALL_NUMBER,
      criticalInstruction: t('sample.safety.ifFails'),
      sections: eachBoiler(() =>
        [status('sample.safety.valve'), status('sample.safety.lowWater')].map((check) => ({
          ...check,
          severity: 'critical',
        })),
      ),
    },
  };
}
