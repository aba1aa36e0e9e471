import { expect, test, vi } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { testServer } from '../../server/testing/server.ts';
import type { Value } from '../../shared/checklists/value.ts';
import { createDrafts } from '../../web/tablet/drafts/drafts.ts';
import { draftsOf } from '../../web/tablet/drafts/own-drafts.ts';
import { createController } from '../../web/tablet/rounds/controller.ts';
import { questionAbout } from '../../web/tablet/rounds/reading-entry.ts';
import { openTabletAnswers } from '../../web/tablet/rounds/tablet-answers.ts';
import { boilerHouse } from './boiler.ts';
import { contentOf } from './table.ts';

const server = await testServer();
const CHECKS = [
  'Section|Check|Type|Min|Max|Critical max|Severity|Formula',
  'Boiler|Flow|reading||100|||',
  'Boiler|Return|reading|||||',
  'Boiler|Delta T||5|20|30||[Flow] - [Return]',
  'Boiler|Flue|reading||below [Flow] + 100|||',
  'Boiler|Cut-out|status||||critical|',
];
const NOT_RUNNING = { unavailable: 'not_running' } as const;

/** One tablet's round, as each of two operators has it. */
async function sharedRound() {
  const { ana: tablet, plant, checklist, round, id } = await boilerHouse(server, contentOf(CHECKS));
  function as(operatorId: string) {
    const controller = createController(
      checklist,
      openTabletAnswers(tablet.mirror, (intents) => tablet.record({ operatorId }, intents), round),
      draftsOf(createDrafts(), operatorId),
    );
    const { entry, answers, dialog, hand } = controller;
    const place = (label: string) =>
      found(controller.places.find(({ check }) => check.id === id(label)));
    const saved = (label: string) => answers.view(id(label)).value;
    return {
      /** Gives what was asked, if anything, having answered that the reading is right. */
      async type(label: string, digits: string) {
        controller.goTo(place(label));
        entry.edit(() => digits);
        entry.enter();
        const isAsked = controller.drafts.get(id(label))?.questioned;
        const question = isAsked ? questionAbout(digits, found(hand.get()?.reading)) : undefined;
        if (question) entry.insist();
        await vi.waitUntil(() => !entry.typedAhead.get(), 20_000);
        expect(saved(label)).toEqual({ reading: Number(digits) });
        const causes = question?.causes?.map(
          ({ check, abnormal, critical }) => `${check.label} ${critical ? 'critical' : abnormal}`,
        );
        return question && [question.about, ...(causes ?? [])];
      },
      async tap(label: string, value: Value) {
        dialog.set(undefined);
        const shown = answers.view(id(label));
        await controller.choose(place(label), { value, shown });
        const isAsked = dialog.get()?.tag === 'wipe';
        expect(saved(label)).toEqual(isAsked ? shown.value : value);
        return isAsked ? 'asked' : 'saved';
      },
    };
  }
  return { wei: as(plant.a.id), olly: as(plant.b.id) };
}

test('an input that makes another reading abnormal is asked about once, with the reason', async () => {
  const { wei } = await sharedRound();
  expect(await wei.type('Flow', '82')).toBeUndefined();
  expect(await wei.type('Return', '48')).toEqual(['causes', 'Delta T critical']);
  expect(await wei.type('Return', '48')).toBeUndefined();
  expect(await wei.type('Return', '70')).toBeUndefined();
  expect(await wei.type('Flue', '190')).toEqual(['high']);
  expect(await wei.type('Flue', '180')).toBeUndefined();
  expect(await wei.type('Flow', '78')).toEqual(['causes', 'Flue high']);
  expect(await wei.type('Flow', '101')).toEqual(['high', 'Delta T critical']);
});

test("one tap takes off no abnormal answer, none behind an abnormal result, and no colleague's", async () => {
  const { wei, olly } = await sharedRound();
  expect(await olly.tap('Flow', NOT_RUNNING)).toBe('saved');
  await wei.type('Flow', '82');
  expect(await olly.tap('Flow', NOT_RUNNING)).toBe('asked');
  expect(await wei.tap('Flow', NOT_RUNNING)).toBe('saved');

  await wei.type('Flow', '101');
  expect(await wei.tap('Flow', { unavailable: 'cannot_read' })).toBe('asked');
  await wei.type('Flow', '82');
  await wei.type('Return', '48');
  expect(await wei.tap('Return', NOT_RUNNING)).toBe('asked');
  expect(await wei.tap('Flow', null)).toBe('asked');
});

test("one tap corrects one's own critical answer, and not a colleague's", async () => {
  const { wei, olly } = await sharedRound();
  await wei.tap('Cut-out', { status: 'fail' });
  expect(await olly.tap('Cut-out', { status: 'ok' })).toBe('asked');
  expect(await wei.tap('Cut-out', { status: 'ok' })).toBe('saved');
  expect(await olly.tap('Cut-out', { status: 'fail' })).toBe('saved');
});
