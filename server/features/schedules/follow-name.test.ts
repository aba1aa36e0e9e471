import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { putSchedule } from '../../../shared/schedules/api.ts';
import { wordsIn } from '../../core/words.ts';
import { testServer } from '../../testing/server.ts';

const { console, checklist } = await (await testServer()).plant();
const inChinese = (count: number) => wordsIn('zh-CN')('repeat.everyHours', { count });

test.each([
  ['Every 4 hours', 'Every 2 hours'],
  [inChinese(4), inChinese(2)],
  ['Boiler watch', 'Boiler watch'],
])('"%s" is "%s" once it repeats every 2 hours, also on a retry', async (name, expected) => {
  const params = { scheduleId: randomUUID() };
  async function save(basedOn: number, everyHours: 2 | 4) {
    const repeat = { kind: 'hours', everyHours, time: '00:00' } as const;
    const plan = { name, repeat, graceMinutes: 0 };
    const body = { basedOn, status: 'active', checklistId: checklist.id, plan } as const;
    return (await console.call(putSchedule, { params, body })).plan.name;
  }
  expect([await save(0, 4), await save(1, 2), await save(1, 2)]).toEqual([
    name,
    expected,
    expected,
  ]);
});
