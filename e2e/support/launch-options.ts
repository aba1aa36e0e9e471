import { chromiumPath } from './browser-path.ts';

/** Each new window would load the address bar's two hidden pages, at a second of processor time. */
const UNSEEN_PAGES = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];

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

export const launchOptions = {
  executablePath: chromiumPath(),
  // The full browser: Playwright's cut-down headless shell has no Background Sync.
  channel: 'chromium',
  args: [
    '--disable-gpu',
    '--disable-quic',
    `--disable-features=${[...UNSEEN_PAGES, ...UNSTEADYING]}`,
  ],
};
