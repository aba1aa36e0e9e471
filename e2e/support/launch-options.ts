import { chromiumPath } from './browser-path.ts';

/** Each new window would load the address bar's two hidden pages, at a second of processor time. */
const UNSEEN_PAGES = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];

/** Every context would start a second renderer, and never use it. */
const SPARE_RENDERER = 'SpareRendererForSitePerProcess';

/** Our list takes the place of Playwright's, so it repeats those that steady a test. */
const UNSTEADYING = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
];

/** A page lives for seconds in a test, too short to repay optimising or caching its scripts. */
const SHORT_LIVED = [
  '--js-flags=--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=16',
  '--v8-cache-options=none',
];

/** For benchmarks: scripts run as they do in a user's browser. */
export const untunedOptions = {
  executablePath: chromiumPath(),
  // The full browser: Playwright's cut-down headless shell has no Background Sync.
  channel: 'chromium',
  args: [
    '--disable-gpu',
    '--disable-quic',
    `--disable-features=${[...UNSEEN_PAGES, SPARE_RENDERER, ...UNSTEADYING]}`,
  ],
};

export const launchOptions = { ...untunedOptions, args: [...untunedOptions.args, ...SHORT_LIVED] };
