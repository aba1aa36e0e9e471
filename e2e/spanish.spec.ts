import { randomUUID } from 'node:crypto';
import type { Locator } from '@playwright/test';
import { chillerPlantSample } from '../server/app/sample/checklists.ts';
import { wordsIn } from '../server/core/words.ts';
import { getRound } from '../shared/rounds/api.ts';
import { expect, test } from './support/fixtures.ts';
import { pickLanguage } from './support/language.ts';
import { checkOf, expectUsable, roundIdOf } from './support/round.ts';
import { expectNoSidewaysScroll, setScreen } from './support/screen-fit.ts';

function linesOf(control: Locator) {
  return control.evaluate((element) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    return new Set([...text.getClientRects()].map(({ top }) => top)).size;
  });
}

test('a phone with no signal changes to Spanish, and takes a reading with a decimal comma', async ({
  openTablet,
  plant,
}) => {
  await plant.publish(chillerPlantSample(randomUUID, wordsIn('es')));
  const page = await openTablet();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const dock = page.getByRole('region', { name: 'Punto actual' });
  const key = (name: string) => dock.getByRole('button', { name, exact: true });
  const supply = checkOf(page, 'Temperatura de salida');
  await setScreen(page, { width: 360, height: 640 });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);

  await pickLanguage(page, 'Español');
  await expect(page.locator('html')).toHaveAttribute('lang', 'es');
  await page.getByRole('button', { name: /^Agua helada.*13 puntos/ }).click();
  const roundId = roundIdOf(page);
  await key('En marcha').click();

  for (const name of ['1', '2', 'Coma', '5']) await key(name).click();
  expect(await linesOf(key('Listo'))).toBe(1);
  await expectNoSidewaysScroll(page);
  await expectUsable(page);
  await key('Listo').click();
  await key('Sí, es 12.5 °C').click();
  await expect(supply).toContainText('En esta tableta');
  await expect(supply).toContainText('Aún no se ha avisado a nadie');

  await button('Firmar').click();
  await page.getByLabel('Firmar con mi nombre, sin dibujar').check();
  await button('Firmar y terminar').click();
  await expect(page.getByRole('banner')).toContainText('3 en espera');

  await page.reload();
  await page.getByRole('banner').getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Bandeja de salida' })).toBeVisible();
  await page.context().setOffline(false);
  await button('Sincronizar').click();
  await expect(page.getByText('Nada en espera')).toBeVisible();
  const { answers } = await plant.console.call(getRound, { params: { roundId } });
  expect(answers.map(({ value }) => value)).toContainEqual({ reading: 12.5 });
});
