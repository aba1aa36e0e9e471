import type { X509Certificate } from 'node:crypto';
import { html } from 'hono/html';
import { isLoopback } from '../tls/address.ts';
import { guideUrl, type Reach } from './reach.ts';
import { type Language, STRINGS, type Strings } from './strings.ts';

export const TABLET_KINDS = ['android', 'ipad'] as const;
type TabletKind = (typeof TABLET_KINDS)[number];
type Html = ReturnType<typeof html>;
type Step = { title: string; body: Html };

function marked(text: string): (string | Html)[] {
  return text.split('*').map((part, index) => (index % 2 ? html`<b>${part}</b>` : part));
}

function items(texts: string[]): Html[] {
  return texts.map((text) => html`<li>${marked(text)}</li>`);
}

function besideQr(words: Html, file: string, label: string): Html {
  return html`<div class="beside">
    <div class="words">${words}</div>
    <img src="/connect/${file}" alt="${label}" width="180" height="180">
  </div>`;
}

function openStep({ open }: Strings, kind: TabletKind, reach: Reach): Step {
  const words = html`<p>${open.text} ${marked(open[kind])}</p>`;
  const body = html`${besideQr(words, 'guide.svg', open.qr)}<code>${guideUrl(reach)}</code>`;
  return { title: open.title, body };
}

function trustStep(
  { trust }: Strings,
  kind: TabletKind,
  host: string,
  authority: X509Certificate,
): Step {
  const lines = authority.fingerprint256.match(/.{1,24}/g) ?? [];
  const body = html`<p>${trust.text(host)}</p>
    <a class="primary" href="/connect/shiftcheck.crt">${trust.download}</a>
    <ol>${items(trust[kind])}</ol>
    <p>${trust.fingerprint}</p>
    <code>${lines.map((line) => html`${line}<wbr>`)}</code>
    <details><summary>${trust.computer}</summary><ul>${items(trust.computers)}</ul></details>`;
  return { title: trust.title, body };
}

function installStep({ install }: Strings, kind: TabletKind, { origin, authority }: Reach): Step {
  const words = html`<a class="primary" href="${origin}/">${install.open}</a>
    <p>${marked(install[kind])}</p>
    ${authority && html`<p>${install.warning}</p>`}`;
  return { title: install.title, body: besideQr(words, 'app.svg', install.qr) };
}

function guide(language: Language, kind: TabletKind, reach: Reach): Html {
  const t = STRINGS[language];
  const { origin, authority } = reach;
  const steps = [
    openStep(t, kind, reach),
    ...(authority ? [trustStep(t, kind, new URL(origin).hostname, authority)] : []),
    installStep(t, kind, reach),
    { title: t.enrol.title, body: html`<ol>${items(t.enrol.steps)}</ol>` },
  ];
  const choices = TABLET_KINDS.map(
    (each) =>
      html`<a href="?lang=${language}&tablet=${each}" ${each === kind && html`aria-current="page"`}>${t[each]}</a>`,
  );
  return html`<nav aria-label="${t.kinds}">${choices}</nav>
    ${steps.map(({ title, body }, index) => html`<section><h2>${index + 1}. ${title}</h2>${body}</section>`)}`;
}

function howToReach({ loopback }: Strings): Html {
  return html`<section>
    <p>${loopback.lead}</p>
    <ol>${items(loopback.steps)}</ol>
    <code>shiftcheck start --host rounds.plant.example</code>
    <p>${loopback.fromClone}</p>
    <code>npm start -- --host rounds.plant.example</code>
    <p>${loopback.next}</p>
    <a href="/">${loopback.tryHere}</a>
  </section>`;
}

export function guidePage(language: Language, kind: TabletKind, reach: Reach): Html {
  const t = STRINGS[language];
  const other = language === 'en' ? 'zh' : 'en';
  const unreachable = isLoopback(new URL(reach.origin).hostname) && !reach.authority;
  return html`<!doctype html>
<html lang="${language === 'zh' ? 'zh-CN' : 'en'}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${t.title} · ShiftCheck</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/connect/guide.css">
</head>
<body><main>
  <header><h1>${t.title}</h1><a href="?lang=${other}&tablet=${kind}" lang="${other}">${t.otherLanguage}</a></header>
  ${unreachable ? howToReach(t) : guide(language, kind, reach)}
</main></body>
</html>`;
}
