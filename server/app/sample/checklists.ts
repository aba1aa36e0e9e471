import type { Check, ChecklistContent } from '../../../shared/checklists/checklist.ts';
import type { Range } from '../../../shared/checks/range.ts';
import { wordsIn } from '../../core/words.ts';

type NewId = () => string;

export function serverRoomSample(newId: NewId, t = wordsIn('en')): ChecklistContent {
  const status = (label: string, location: string): Check => ({
    id: newId(),
    kind: 'status',
    label,
    location,
  });
  const checks = [
    status(t('sample.serverRoom.racks'), t('sample.serverRoom.racksPlace')),
    status(t('sample.serverRoom.ports'), t('sample.serverRoom.portsPlace')),
    status(t('sample.serverRoom.power'), t('sample.serverRoom.powerPlace')),
  ];
  return {
    title: t('sample.serverRoom.title'),
    sections: [{ id: newId(), title: t('sample.serverRoom.section'), checks }],
  };
}

/** Shows every kind of check, shared rows, and checks that apply only sometimes. */
export function chillerPlantSample(newId: NewId, t = wordsIn('en')): ChecklistContent {
  const reading = (label: string, unit: string, normal?: Range, more?: Partial<Check>): Check =>
    ({ id: newId(), kind: 'reading', label, unit, normal, ...more }) as Check;
  const choice = (label: string, options: string[], expected: string[], part?: string): Check => ({
    id: newId(),
    kind: 'choice',
    label,
    part,
    options,
    expected,
  });

  const state = choice(
    t('sample.chiller.state'),
    [t('sample.chiller.running'), t('sample.chiller.standby')],
    [],
  );
  const appliesWhen = { answer: { checkId: state.id, isOneOf: [t('sample.chiller.running')] } };
  const pump = t('sample.pumps.pump');
  return {
    title: t('sample.chiller.title'),
    sections: [
      {
        id: newId(),
        title: t('sample.chiller.section'),
        instructions: t('sample.chiller.instructions'),
        checks: [
          state,
          reading(
            t('sample.chiller.supply'),
            '°C',
            { min: 5, max: 9 },
            { appliesWhen, possible: { min: 0, max: 40 } },
          ),
          reading(
            t('sample.chiller.oil'),
            'psi',
            { min: 44, max: 57 },
            { appliesWhen, possible: { min: 0, max: 150 } },
          ),
          {
            id: newId(),
            kind: 'status',
            label: t('sample.chiller.noLeaks'),
            whenAbnormal: { note: true, photo: true },
          },
        ],
      },
      {
        id: newId(),
        title: t('sample.pumps.section'),
        checks: [
          choice(
            pump,
            [t('sample.pumps.auto'), t('sample.pumps.hand'), t('sample.pumps.off')],
            [t('sample.pumps.auto')],
            t('sample.pumps.mode'),
          ),
          reading(pump, 'Hz', { min: 30, max: 50 }, { part: t('sample.pumps.speed') }),
          reading(t('sample.pumps.meter'), 'm³', undefined, { meter: true }),
        ],
      },
      {
        id: newId(),
        title: t('sample.switchboard.section'),
        checks: [
          ...['A', 'B', 'C'].map((part) =>
            reading(t('sample.switchboard.current'), 'A', { max: 400 }, { part }),
          ),
          choice(
            t('sample.switchboard.breaker'),
            [t('sample.switchboard.open'), t('sample.switchboard.closed')],
            [t('sample.switchboard.open')],
          ),
          { id: newId(), kind: 'photo', label: t('sample.switchboard.panel') },
          { id: newId(), kind: 'text', label: t('sample.switchboard.other') },
        ],
      },
    ],
  };
}
