import { oneLine } from '../../checks/plain.ts';
import { filled } from '../texts.ts';

const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  le: '≤',
  ge: '≥',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  deg: '°',
  micro: 'µ',
  plusmn: '±',
};

/** Only known tags and paired marks go, so that "<5 bar", "P_1_a" and "# of starts" stay whole. */
const MARKUP: [RegExp, string][] = [
  [/<\/?(?:br|p|div|h[1-6]|hr|li|[ou]l|table|tr|td|th)(?:\s[^<>]*)?\/?>/gi, '\n'],
  [/<\/?(?:[abisu]|big|center|em|font|img|small|span|strong|su[bp])(?:\s[^<>]*=[^<>]*)?>/gi, ''],
  [/\$\{[^{}]*\}/g, '…'],
  [/^ *(?:#{2,6}|# (?!of ))/gm, ''],
  [/\[([^[\]]+)\]\((https?:[^()\s]+)\)/g, '$1 ($2)'],
  [/(\*{2,3})([^*\n]+)\1/g, '$2'],
  [/(?<![\p{L}\d*_\\])(\*|__?)(?![\s*_])([^*\n]{1,500}?)(?<![\s_])\1(?![\p{L}\d*_])/gu, '$2'],
  [/\\([*_#\\])/g, '$1'],
];

function characterOf(entity: string, name: string): string {
  const code = name.startsWith('#') ? Number(`0${name.slice(1)}`) : 0;
  if (code >= 32 && code < 0xd800) return String.fromCodePoint(code);
  return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? entity) : entity;
}

/** The words of a label that has HTML or Markdown. Another answer, `${name}`, becomes "…". */
export function withoutMarkup(typed: string): string {
  const text = MARKUP.reduce((each, [marks, plain]) => each.replace(marks, plain), typed);
  const lines = text.replace(/&(#?\w{1,8});/g, characterOf).split('\n');
  return filled(lines.map(oneLine)).join('\n');
}
