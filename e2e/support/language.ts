import { expect, type Page } from '@playwright/test';

/** On a tablet or in the console, from English or Chinese. */
export async function pickLanguage(page: Page, name: string) {
  await page.getByRole('button', { name: /^(Language: |语言：)/ }).click();
  const choice = page.getByRole('button', { name, exact: true });
  await choice.click();
  await expect(choice).toBeHidden();
}
