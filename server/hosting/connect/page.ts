import type { X509Certificate } from 'node:crypto';
import { html } from 'hono/html';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../shared/words/languages.ts';
import type { Label, Words } from '../../../shared/words/words.ts';
import { isLoopback } from '../tls/address.ts';
import { guideUrl, type Reach } from './reach.ts';

export const TABLET_KINDS = ['android', 'ipad'] as const;
type TabletKind = (typeof TABLET_KINDS)[number];
type Html = ReturnType<typeof html>;
type Step = { title: string; body: Html };

const TRUST_STEPS: Record<TabletKind, Label[]> = {
  android: [
    'connect.trust.android.keep',
    'connect.trust.android.settings',
    'connect.trust.android.install',
    'connect.trust.android.fingerprint',
  ],
  ipad: ['connect.trust.ipad.allow', 'connect.trust.ipad.fingerprint', 'connect.trust.ipad.turnOn'],
};
const COMPUTERS: Label[] = [
  'connect.trust.computers.windows',
  'connect.trust.computers.mac',
  'connect.trust.computers.linux',
];
const ENROL_STEPS: Label[] = ['connect.enrol.code', 'connect.enrol.open', 'connect.enrol.test'];

/** The names of a tablet's own menus and buttons are between asterisks, and are shown in bold. */
function marked(text: string): (string | Html)[] {
  return text.split('*').map((part, index) => (index % 2 ? html`<b>${part}</b>` : part));
}

function items(t: Words, ids: Label[]): Html[] {
  return ids.map((id) => html`<li>${marked(t(id))}</li>`);
}

function besideQr(words: Html, file: string, label: string): Html {
  return html`<div class="beside">
    <div class="words">${words}</div>
    <img src="/connect/${file}" alt="${label}" width="180" height="180">
  </div>`;
}

function openStep(t: Words, kind: TabletKind, reach: Reach): Step {
  const words = html`<p>${t('connect.open.text')} ${marked(t(`connect.open.browser.${kind}`))}</p>`;
  const body = html`${besideQr(words, 'guide.svg', t('connect.open.qr'))}<code>${guideUrl(reach)}</code>`;
  return { title: t('connect.open.title'), body };
}

function trustStep(t: Words, kind: TabletKind, host: string, authority: X509Certificate): Step {
  const lines = authority.fingerprint256.match(/.{1,24}/g) ?? [];
  const body = html`<p>${t('connect.trust.text', { host })}</p>
    <a class="primary" href="/connect/shiftcheck.crt">${t('connect.trust.download')}</a>
    <ol>${items(t, TRUST_STEPS[kind])}</ol>
    <p>${t('connect.trust.fingerprint')}</p>
    <code>${lines.map((line) => html`${line}<wbr>`)}</code>
    <details><summary>${t('connect.trust.computer')}</summary><ul>${items(t, COMPUTERS)}</ul></details>`;
  return { title: t('connect.trust.title'), body };
}

function installStep(t: Words, kind: TabletKind, { origin, authority }: Reach): Step {
  const words = html`<a class="primary" href="${origin}/">${t('connect.install.open')}</a>
    <p>${marked(t(`connect.install.on.${kind}`))}</p>
    ${authority && html`<p>${t('connect.install.warning')}</p>`}`;
  return {
    title: t('connect.install.title'),
    body: besideQr(words, 'app.svg', t('connect.install.qr')),
  };
}

function guide(t: Words, kind: TabletKind, reach: Reach): Html {
  const { origin, authority } = reach;
  const steps = [
    openStep(t, kind, reach),
    ...(authority ? [trustStep(t, kind, new URL(origin).hostname, authority)] : []),
    installStep(t, kind, reach),
    { title: t('connect.enrol.title'), body: html`<ol>${items(t, ENROL_STEPS)}</ol>` },
  ];
  const choices = TABLET_KINDS.map(
    (each) =>
      html`<a href="?lang=${t.language}&tablet=${each}" ${each === kind && html`aria-current="page"`}>${t(`connect.kind.${each}`)}</a>`,
  );
  return html`<nav aria-label="${t('connect.kinds')}">${choices}</nav>
    ${steps.map(({ title, body }, index) => html`<section><h2>${index + 1}. ${title}</h2>${body}</section>`)}`;
}

function howToReach(t: Words): Html {
  return html`<section>
    <p>${t('connect.loopback.lead')}</p>
    <ol>${items(t, ['connect.loopback.chooseHost', 'connect.loopback.restart'])}</ol>
    <code>shiftcheck start --host rounds.plant.example</code>
    <p>${t('connect.loopback.fromClone')}</p>
    <code>npm start -- --host rounds.plant.example</code>
    <p>${t('connect.loopback.next')}</p>
    <a href="/">${t('connect.loopback.tryHere')}</a>
  </section>`;
}

export function guidePage(t: Words, kind: TabletKind, reach: Reach): Html {
  const others = LANGUAGES.filter((each) => each !== t.language).map(
    (each) =>
      html`<a href="?lang=${each}&tablet=${kind}" lang="${each}">${LANGUAGE_NAMES[each]}</a>`,
  );
  const unreachable = isLoopback(new URL(reach.origin).hostname) && !reach.authority;
  return html`<!doctype html>
<html lang="${t.language}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${t('connect.title')} · ShiftCheck</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/connect/guide.css">
</head>
<body><main>
  <header><h1>${t('connect.title')}</h1>${others}</header>
  ${unreachable ? howToReach(t) : guide(t, kind, reach)}
</main></body>
</html>`;
}
