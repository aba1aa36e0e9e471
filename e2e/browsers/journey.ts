import assert from 'node:assert/strict';
import { waitFor } from '../../server/platform/wait-for.ts';
import type { Plant } from '../../server/testing/plant.ts';
import { createEnrolCode, enrolLink } from '../../shared/devices/api.ts';
import { getRound, listRounds } from '../../shared/rounds/api.ts';
import type { FaultProxy } from '../support/fault-proxy.ts';
import { type Driver, PATIENCE_MS } from './driver.ts';

const CHECKS = '//main//*[self::fieldset or @role="group"][.//*[contains(@class, "check-state")]]';
const button = (name: string) => `//button[normalize-space()="${name}"][not(@disabled)]`;

/** A round walked with the network cut at the proxy, a reload, and a reconnection with no event. */
export async function walkOfflineRound(browser: Driver, plant: Plant, proxy: FaultProxy) {
  async function until(what: string, expression: string) {
    const holds = async () => ((await browser.evaluate(expression)) ? true : undefined);
    if (await waitFor(holds, PATIENCE_MS)) return;
    assert.fail(
      `Never saw ${what}. The page says:\n${await browser.evaluate('document.body.innerText')}`,
    );
  }
  const untilChecks = (count: number, state: string) =>
    until(
      `${count} checks ${state}`,
      `[...document.querySelectorAll('.check-state')].filter((each) => each.textContent.includes('${state}')).length === ${count}`,
    );

  await browser.goto(enrolLink(proxy.url, (await plant.console.call(createEnrolCode)).code));
  await browser.click(button('Enrol'));
  await browser.click(button(plant.a.name));
  await until('the service worker', "navigator.serviceWorker.controller?.state === 'activated'");
  assert.equal(await browser.evaluate("'SyncManager' in window"), false, 'It has Background Sync.');

  await proxy.refuse();
  for (const key of [...plant.a.pin, 'Sign in']) await browser.click(button(key));
  await browser.click(`//section[@aria-label="Start a round"]//button`);
  for (const [index, option] of ['OK', 'OK', 'Fail'].entries()) {
    await browser.click(`(${CHECKS})[${index + 1}]${button(option)}`);
    await untilChecks(index + 1, 'On this tablet');
  }
  await browser.reload();
  await untilChecks(3, 'On this tablet');
  assert.deepEqual((await plant.console.call(listRounds)).items, []);

  await proxy.pass();
  await untilChecks(3, 'Confirmed');
  const { items } = await plant.console.call(listRounds);
  assert.equal(items.length, 1);
  const { answers } = await plant.console.call(getRound, {
    params: { roundId: items[0]?.id ?? '' },
  });
  const recorded = plant.checkIds.map((id) => {
    const { value, version, standing } = answers.find(({ checkId }) => checkId === id) ?? {};
    return [value, version, standing?.map(({ by }) => by.name)];
  });
  assert.deepEqual(
    recorded,
    ['ok', 'ok', 'fail'].map((status) => [{ status }, 1, [plant.a.name]]),
  );
}
