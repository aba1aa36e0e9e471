import { createHash } from 'node:crypto';
import { expect, type Page } from '@playwright/test';

export const OK = { value: { status: 'ok' } } as const;
export const FAIL = { value: { status: 'fail' } } as const;

/** The pages that are one step inside a place of the menu. */
const INSIDE = {
  Findings: ['Tasks'],
  Equipment: ['Out of service', 'Documents'],
  Logbook: ['Handovers'],
  Reports: ['Trends', 'Audit trail'],
  'Set-up': [
    'Checklists',
    'Schedules',
    'Operators',
    'Tablets',
    'Alerts',
    'People',
    'API tokens',
    'Disk and copy',
    'Site settings',
  ],
};

/** Opens a page by its name, through its place in the menu. */
async function menu(page: Page, name: string) {
  const place = Object.entries(INSIDE).find(([, names]) => names.includes(name))?.[0];
  // The inbox's name ends with its count.
  const link = page.getByRole('link', { name: new RegExp(`^${place ?? name}`) });
  await page.getByRole('navigation', { name: 'Menu' }).getByRole('link').and(link).click();
  if (place) await page.locator('.tabs, .doors').getByRole('link', { name, exact: true }).click();
}

export const accountButton = (page: Page) => page.getByRole('button', { name: /^Account: / });

export function controls(page: Page) {
  const dialog = page.getByRole('dialog');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const row = (text: string) => page.getByRole('row').filter({ hasText: text });
  return {
    dialog,
    button,
    row,
    press: (rowText: string, name: string) => row(rowText).getByRole('button', { name }).click(),
    menu: (name: string) => menu(page, name),
    /** Goes to an address within the open site. */
    visit: (path: string) => page.goto(page.url().replace(/(\/sites\/[^/?]+).*/, `$1${path}`)),
    async submit() {
      await dialog.locator('[type=submit]').click();
      await expect(dialog).toBeHidden();
    },
  };
}

export async function takePhoto(page: Page) {
  const jpeg = await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 80, height: 60 } });
  return { jpeg, sha256: createHash('sha256').update(jpeg).digest('hex') };
}
