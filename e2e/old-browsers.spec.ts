import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures.ts';
import { openDetails } from './support/round.ts';
import { RACK, startSampleRound } from './support/sample-round.ts';

const TOO_OLD = 'This browser is too old for ShiftCheck';

/** What came after Chrome 111, Safari 16.4 or Firefox 121, and the build does not lower. */
const TOO_NEW = {
  js: /\b(Object|Map)\.groupBy\(|\bPromise\.(withResolvers|try)\(|\bArray\.fromAsync\(|\bAbortSignal\.any\(|\bURL\.parse\(|\.(isWellFormed|toWellFormed|isSubsetOf|symmetricDifference|checkVisibility|toBase64|fromBase64|showPopover)\(|\.(values|keys)\(\)\.(map|filter|find|some|every|toArray)\(/g,
  css: /light-dark\(|@starting-style|@scope|field-sizing|text-wrap|anchor-name|subgrid|\d(r?lh|cap)\b|[{;]&/g,
};

test('a browser that lacks something, or cannot parse the app, is told which browsers will do', async ({
  newPage,
  server,
}) => {
  const lacking = await newPage();
  await lacking.addInitScript(() => Reflect.deleteProperty(Array.prototype, 'toSorted'));
  await lacking.goto(server.url);
  await expect(lacking.getByRole('heading', { name: TOO_OLD })).toBeVisible();
  await expect(lacking.getByRole('heading', { name: '浏览器版本过低' })).toBeVisible();
  await expect(lacking.getByRole('code')).toHaveText('toSorted');
  await expect(lacking.getByRole('main')).toContainText('Chrome 111');

  // A context of its own, since the fixture's fail on an uncaught error.
  const unparsing = await lacking.context().browser()?.newPage();
  if (!unparsing) throw new Error('The browser has gone');
  await unparsing.route('**/assets/index-*.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'syntax from a later year' }),
  );
  await unparsing.goto(server.url);
  await expect(unparsing.getByRole('heading', { name: TOO_OLD })).toBeVisible();
  await unparsing.close();
});

test('the built tablet app uses nothing known to be newer than the oldest browsers', () => {
  const worker = readFileSync('dist/web/service-worker.js', 'utf8');
  // The PDF library brings its own stand-ins for these, and documents.spec.ts has it do without them.
  const precached = readdirSync('dist/web/assets').filter(
    (name) => worker.includes(name) && !name.startsWith('pdf-pages-'),
  );
  for (const [extension, pattern] of Object.entries(TOO_NEW)) {
    const files = precached.filter((name) => name.endsWith(`.${extension}`));
    const texts = files.map((name) => readFileSync(`dist/web/assets/${name}`, 'utf8'));
    expect(files).not.toEqual([]);
    expect([...texts, extension === 'js' ? worker : ''].join().match(pattern)).toBeNull();
  }
});

test('answers and photos are sent without OffscreenCanvas or AbortSignal.timeout', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet({
    prepare: (context) =>
      context.addInitScript(() => {
        Reflect.deleteProperty(window, 'OffscreenCanvas');
        Reflect.deleteProperty(AbortSignal, 'timeout');
      }),
  });
  await startSampleRound(page, plant);
  const details = await openDetails(page, RACK);
  await details.locator('input[type=file]').setInputFiles('web/public/icon-192.png');
  await expect(details.getByRole('figure')).toContainText('Confirmed');
});
