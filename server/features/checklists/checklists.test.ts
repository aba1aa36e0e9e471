import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { listChecklists } from '../../../shared/checklists/api.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { describeIn } from '../../../shared/checklists/describe.ts';
import type { Range } from '../../../shared/checks/range.ts';
import { listDevices } from '../../../shared/devices/api.ts';
import { addOperator, listOperators } from '../../../shared/operators/api.ts';
import { wordsIn } from '../../core/words.ts';
import { testServer } from '../../testing/server.ts';
import { versionTaker } from '../restores/take-checklist.ts';

const server = await testServer();

function contentOf(normal: Range, possible: Range) {
  const running: Check = { id: randomUUID(), kind: 'status', label: 'Running' };
  const appliesWhen = { answer: { checkId: running.id, isOneOf: ['ok'] } };
  const steam: Check = {
    id: randomUUID(),
    kind: 'reading',
    label: 'Steam',
    normal,
    possible,
    appliesWhen,
  };
  const sections = [{ id: randomUUID(), title: 'Boiler', checks: [running, steam] }];
  return { steam, content: { title: 'Daily', sections } };
}

test('normal limits must be possible, but an older version without that still comes back', async () => {
  const { publish } = await server.plant();
  const { content } = contentOf({ min: 150, max: 250 }, { min: 0, max: 200 });
  await expect(publish(content)).rejects.toThrow('Steam: normal not possible');
  const version = await publish(contentOf({ min: 150, max: 200 }, { min: 0, max: 200 }).content);
  expect(versionTaker.schema.safeParse({ ...version, ...content }).success).toBe(true);
});

test("a check's description has its possible limits, and the answer that it depends on", () => {
  const { steam, content } = contentOf({ min: 150, max: 180 }, { min: 0, max: 200 });
  expect(describeIn(wordsIn('en')).check(steam, content)).toMatch(
    /150 – 180.*0 – 200.*Running.*OK/,
  );
});

test('checklists, operators and tablets are listed in natural order', async () => {
  const { console, checklist, publish, enrol } = await server.plant();
  const names = ['air handler', 'Boiler 2', 'Boiler 10', 'Zone'];
  for (const name of names.toReversed()) {
    await publish({ title: name, sections: checklist.sections });
    await console.call(addOperator, { body: { name, pin: '1234' } });
    await enrol(name);
  }
  const lists = [
    (await console.call(listChecklists)).map(({ title }) => title),
    (await console.call(listOperators)).map(({ name }) => name),
    (await console.call(listDevices)).map(({ name }) => name),
  ];
  for (const list of lists) expect(list.filter((name) => names.includes(name))).toEqual(names);
});
