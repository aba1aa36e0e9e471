import { expect, type Locator, type Page } from '@playwright/test';

export interface ScreenSize {
  width: number;
  height: number;
  /** The system's text size is twice the usual. */
  largeText?: boolean;
}

export async function setScreen(page: Page, { width, height, largeText }: ScreenSize) {
  await page.setViewportSize({ width, height });
  const browser = await page.context().newCDPSession(page);
  await browser.send('Page.enable');
  await browser.send('Page.setFontSizes', { fontSizes: { standard: largeText ? 32 : 16 } });
  await expect(page.locator('body')).toHaveCSS('font-size', largeText ? '36px' : '18px');
  await expect(page.locator('body')).toHaveCSS('height', `${height}px`);
}

/** As on an iPad, and in Chrome: the page keeps its size, and only the visual viewport shrinks. */
export async function withKeyboardUp(page: Page, look: () => Promise<unknown>) {
  await page.evaluate(() => {
    const covered = Math.min(innerHeight * 0.55, 420);
    const height = { configurable: true, value: Math.round(innerHeight - covered) };
    Object.defineProperty(visualViewport, 'height', height)?.dispatchEvent(new Event('resize'));
  });
  await look();
  await page.evaluate(() => {
    Reflect.deleteProperty(visualViewport ?? {}, 'height');
    visualViewport?.dispatchEvent(new Event('resize'));
  });
}

function whatHides(elements: Element[], wholly: boolean): string | undefined {
  for (const element of elements) {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    if (width < 40 || height < 15) return `${element.textContent} is only ${width} by ${height}`;
    const [midX, midY] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [
      [midX, top + 2],
      [midX, bottom - 2],
      [left + 2, midY],
      [right - 2, midY],
    ];
    for (const [x = 0, y = 0] of wholly ? edges : [[midX, top + 12]]) {
      const found = y < (visualViewport?.height ?? 0) ? document.elementFromPoint(x, y) : null;
      if (!element.contains(found))
        return `${element.textContent} is hidden at ${x}, ${y} by ${found?.className ?? 'the edge'}`;
    }
  }
  return elements.length === 0 ? 'it is not there' : undefined;
}

/** Each is wholly on the screen and under nothing, with no scrolling by the test. */
export async function expectInView(...locators: Locator[]) {
  for (const locator of locators) {
    await expect.poll(() => locator.evaluateAll(whatHides, true), String(locator)).toBeUndefined();
  }
}

/** For a long text or a box for one, of which the first line is enough. */
export async function expectStartInView(locator: Locator) {
  await expect.poll(() => locator.evaluateAll(whatHides, false), String(locator)).toBeUndefined();
}

export async function expectNoSidewaysScroll(page: Page) {
  const scrolling = () =>
    [...document.querySelectorAll('*')]
      .filter((each) => each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1)
      .filter((each) => each.matches('html') || getComputedStyle(each).overflowX === 'auto')
      .map((each) => `${each.tagName}.${each.className}: ${each.scrollWidth}`);
  await expect.poll(() => page.evaluate(scrolling)).toEqual([]);
}
