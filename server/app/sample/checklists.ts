import type { Check, ChecklistContent } from '../../../shared/checklists/checklist.ts';
import type { Range } from '../../../shared/checks/range.ts';

type NewId = () => string;

export function serverRoomSample(newId: NewId): ChecklistContent {
  const status = (label: string, location: string): Check => ({
    id: newId(),
    kind: 'status',
    label,
    location,
  });
  const checks = [
    status('Rack temperature control (机柜温控)', 'Row A, racks 1–8 (A 列 1–8 号机柜)'),
    status('Switch ports (交换机端口)', 'Network cabinet B2 (B2 网络柜)'),
    status('Backup power (备用电源)', 'UPS room (UPS 室)'),
  ];
  return {
    title: 'Server room sample (机房巡检示例)',
    sections: [{ id: newId(), title: 'Server room (机房)', checks }],
  };
}

/** Shows every kind of check, shared rows, and checks that apply only sometimes. */
export function chillerPlantSample(newId: NewId): ChecklistContent {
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

  const state = choice('Chiller 1 (1 号冷机)', ['Running 运行', 'Standby 备用'], []);
  const appliesWhen = { answer: { checkId: state.id, isOneOf: ['Running 运行'] } };
  const pump = 'Chilled water pump (冷冻水泵)';
  return {
    title: 'Chiller plant sample (冷站巡检示例)',
    sections: [
      {
        id: newId(),
        title: 'Chiller (冷水机组)',
        instructions: 'Wear ear protection. (请佩戴护耳器。)',
        checks: [
          state,
          reading(
            'Supply temperature (供水温度)',
            '°C',
            { min: 5, max: 9 },
            { appliesWhen, possible: { min: 0, max: 40 } },
          ),
          reading(
            'Oil pressure (油压)',
            'psi',
            { min: 44, max: 57 },
            { appliesWhen, possible: { min: 0, max: 150 } },
          ),
          {
            id: newId(),
            kind: 'status',
            label: 'No leaks (无泄漏)',
            whenAbnormal: { note: true, photo: true },
          },
        ],
      },
      {
        id: newId(),
        title: 'Pumps (水泵)',
        checks: [
          choice(pump, ['Auto 自动', 'Hand 手动', 'Off 停止'], ['Auto 自动'], 'Mode 模式'),
          reading(pump, 'Hz', { min: 30, max: 50 }, { part: 'Speed 频率' }),
          reading('Make-up water meter (补水表)', 'm³', undefined, { meter: true }),
        ],
      },
      {
        id: newId(),
        title: 'Switchboard (配电柜)',
        checks: [
          ...['A', 'B', 'C'].map((part) => reading('Current (电流)', 'A', { max: 400 }, { part })),
          choice('Tie breaker (母联开关)', ['Open 分闸', 'Closed 合闸'], ['Open 分闸']),
          { id: newId(), kind: 'photo', label: 'Panel display (面板显示)' },
          { id: newId(), kind: 'text', label: 'Anything else (其他情况)' },
        ],
      },
    ],
  };
}
