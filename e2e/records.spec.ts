import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { sampleConsoleUrl } from '../server/app/sample/testing/sample-site.ts';
import { csvRows, pdfText } from '../server/features/records/testing/files.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { expectAccessible } from './support/accessibility.ts';
import { controls } from './support/console-page.ts';
import { expect, test } from './support/fixtures.ts';

async function download(page: Page, name: string) {
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name }).click();
  return (await saved).path();
}

test('an auditor reads the reports, verifies a download, and follows the trail to a PDF', async ({
  openConsole,
  server,
}) => {
  const page = await openConsole('/reports');
  await expect(page.getByText('No scheduled round opened in this period')).toBeVisible();

  await page.goto(`${await sampleConsoleUrl(server)}/reports`);
  await page.getByText('Not on time (4)').click();
  await expect(page.getByRole('row', { name: /Skipped.*fire drill/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('Include all photos').check();
  const zip = await download(page, 'Download for an audit');
  expect(Object.keys(unzipSync(readFileSync(zip))).join()).toMatch(/,photos\/\w{64}\.jpg/);
  const verify = (...options: string[]) =>
    execFileSync(process.execPath, ['dist/server/cli/main.js', 'verify', zip, ...options], {
      encoding: 'utf8',
    });
  expect(verify()).toMatch(/\d+ events verified.*signature was NOT checked/s);
  const fingerprint = await page.getByText(/^[0-9a-f]{64}$/).innerText();
  expect(verify('--key', await download(page, 'Download the key'))).toContain(
    `It is genuine: it was signed with the key ${fingerprint}.`,
  );

  await page.route('**/answers.csv*', (route) => route.abort());
  await page.getByRole('button', { name: 'Download all answers' }).click();
  await expect(page.getByRole('alert')).toContainText('nothing was saved');

  await controls(page).menu('Audit trail');
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(page.getByRole('row')).toHaveCount(101);
  await page.getByLabel('Kind of event').selectOption('Answers and photos');
  await page.getByLabel('Who').pressSequentially(ADMIN.name);
  await page.reload();
  const correction = page.getByRole('row', { name: /Check answered.*a slip of the finger/ });
  await correction.getByText(/^Event \d+/).click();
  await expectAccessible(page);
  expect(csvRows(readFileSync(await download(page, 'Download these events')))).toContainEqual(
    expect.objectContaining({ What: 'Check answered', Who: ADMIN.name }),
  );

  await correction.getByRole('link', { name: 'Only events about this' }).click();
  await page
    .getByRole('row', { name: /Round signed/ })
    .getByRole('link')
    .first()
    .click();
  const text = pdfText(readFileSync(await download(page, 'Download PDF')));
  expect(text).toContain('Replaced (17.2 °C)');
  expect(text).toContain('a slip of the finger');
});
