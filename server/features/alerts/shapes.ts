import { createHmac } from 'node:crypto';
import type { Shape } from '../../../shared/alerts/channel.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { wordsIn } from '../../core/words.ts';
import type { Message } from './message.ts';

const MAX_CHAT_LINES = 20;

/** The title and the lines hold users' text. */
interface ChatText {
  title: string;
  lines: string[];
  link: { label: string; url: string };
}

export interface Post {
  url: URL;
  body: object;
}

export interface ShapeRules {
  body(message: Message): object;
  /** The service's own signature, for a bot that is set to ask for one. */
  sign?(post: Post, botSecret: string, nowMs: number): Post;
  /** The service answers 200 even when it fails. This field of its reply is 0 when it has not. */
  errorField?: string;
  /** The errors that are known to be about what a message says, so that retrying it is no use. */
  contentErrors?: number[];
}

function everShorter(text: string): string[][] {
  const parts = text.split(' · ');
  return parts.map((_, cut) => [cut ? `${parts.slice(0, -cut).join(' · ')} …` : text]);
}

/** Lists as many alerts as fit, and counts the rest. */
function chat(
  maxBodyBytes: number,
  inert: (text: string) => string,
  layOut: (text: ChatText) => object,
): ShapeRules['body'] {
  return ({ title, alerts, url, language }) => {
    const t = wordsIn(language);
    for (let shown = Math.min(alerts.length, MAX_CHAT_LINES); ; shown--) {
      const listed = alerts.slice(0, shown).map(({ text }) => text);
      const more = shown < alerts.length ? [t('alert.more', { count: alerts.length - shown })] : [];
      // The worst alert gives up its last parts, which are its oldest notes, before it is left out.
      for (const texts of shown === 1 ? everShorter(listed.join('')) : [listed]) {
        const lines = [...texts.map(inert), ...more];
        const body = layOut({ title: inert(title), lines, link: { label: t('alert.open'), url } });
        if (shown === 0 || Buffer.byteLength(JSON.stringify(body)) <= maxBodyBytes) return body;
      }
    }
  };
}

/** For services with no way to escape `<@id>`, `<at>` or `@all`: full-width signs read the same. */
function withoutTags(text: string): string {
  return text.replaceAll('<', '＜').replaceAll('>', '＞').replaceAll('@', '＠');
}

function slackEscaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** An Adaptive Card takes `{{DATE(…)}}` as a function, even where it takes no Markdown. */
function withoutCardFunctions(text: string): string {
  return withoutTags(text).replaceAll('{', '｛').replaceAll('}', '｝');
}

function slack({ title, lines, link }: ChatText): object {
  const plain = [title, ...lines].map((text) => ({ type: 'plain_text', text, emoji: false }));
  const texts = [...plain, { type: 'mrkdwn', text: `<${link.url}|${link.label}>` }];
  return { text: title, mrkdwn: false, blocks: texts.map((text) => ({ type: 'section', text })) };
}

function teams({ title, lines, link }: ChatText): object {
  // A TextBlock would read Markdown. A TextRun does not.
  const paragraph = (text: string, weight: string): object => ({
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text, weight }],
  });
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [paragraph(title, 'bolder'), ...lines.map((line) => paragraph(line, 'default'))],
    actions: [{ type: 'Action.OpenUrl', title: link.label, url: link.url }],
  };
  const contentType = 'application/vnd.microsoft.card.adaptive';
  return { type: 'message', attachments: [{ contentType, contentUrl: null, content }] };
}

/** WeCom and DingTalk have the same text message. */
function textMessage({ title, lines, link }: ChatText): object {
  return { msgtype: 'text', text: { content: [title, ...lines, link.url].join('\n') } };
}

function feishu({ title, lines, link }: ChatText): object {
  const content = [
    ...lines.map((text) => [{ tag: 'text', text }]),
    [{ tag: 'a', text: link.label, href: link.url }],
  ];
  // Readers of any language are shown the only version there is.
  return { msg_type: 'post', content: { post: { zh_cn: { title, content } } } };
}

function plain({ atMs, site, title, url, alerts }: Message): object {
  return {
    type: alerts.length === 0 ? 'alerts.test' : 'alerts.raised',
    timestamp: new Date(atMs).toISOString(),
    data: { site, title, url, alerts },
  };
}

function signForDingTalk({ url, body }: Post, botSecret: string, nowMs: number): Post {
  const signed = new URL(url);
  signed.searchParams.set('timestamp', String(nowMs));
  signed.searchParams.set(
    'sign',
    createHmac('sha256', botSecret).update(`${nowMs}\n${botSecret}`).digest('base64'),
  );
  return { url: signed, body };
}

function signForFeishu({ url, body }: Post, botSecret: string, nowMs: number): Post {
  const timestamp = String(Math.floor(nowMs / SECOND_MS));
  // Unlike DingTalk's, this string is the key, and what is signed is empty.
  const sign = createHmac('sha256', `${timestamp}\n${botSecret}`).digest('base64');
  return { url, body: { timestamp, sign, ...body } };
}

/** Each size is below its service's limit, with room for a signature: see docs/alerts.md. */
export const SHAPE_RULES: Record<Shape, ShapeRules> = {
  plain: { body: plain },
  slack: { body: chat(12_000, slackEscaped, slack) },
  teams: { body: chat(12_000, withoutCardFunctions, teams) },
  wecom: { body: chat(2048, withoutTags, textMessage), errorField: 'errcode' },
  dingtalk: {
    body: chat(4000, withoutTags, textMessage),
    errorField: 'errcode',
    contentErrors: [430_101, 430_102, 430_103, 430_104],
    sign: signForDingTalk,
  },
  feishu: { body: chat(18_000, withoutTags, feishu), errorField: 'code', sign: signForFeishu },
};
