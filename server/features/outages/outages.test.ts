import { expect, test } from 'vitest';
import { endOutage, listOutages, startOutage } from '../../../shared/outages/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();

test('what is out of service cannot be taken out again, though more of its section can', async () => {
  const { console, checklist, checkIds } = await server.plant();
  const untilMs = Date.now() + DAY_MS;
  const section = {
    checklistId: checklist.id,
    sectionId: checklist.sections[0]?.id ?? '',
    untilMs,
  };
  const take = (reason: string, only?: string[]) =>
    console.call(startOutage, { body: { ...section, reason, checkIds: only } });

  const one = await take('Gauge away', [checkIds[0]]);
  const whole = await take('Overhaul');
  await expect(take('Again')).rejects.toMatchObject({ code: 'already_out' });
  await expect(take('Again', [checkIds[1]])).rejects.toMatchObject({ code: 'already_out' });
  expect(await console.call(listOutages)).toHaveLength(2);

  for (const { id } of [one, whole]) await console.call(endOutage, { params: { outageId: id } });
  const again = await take('Again');
  expect(await take('Again'), 'a retry').toMatchObject({ id: again.id });
  expect(await console.call(listOutages)).toHaveLength(1);
});
