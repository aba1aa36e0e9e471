import { searchable } from '../searchable.ts';

/** A number matches only whole, however it is written: "1" is not in "02:10", and "6.5" is "6,5". */
function patternOf(word: string): string {
  const start = /^\d/.test(word) ? '(?<![0-9]|[0-9][.,])' : '';
  const end = /\d$/.test(word) ? '(?![.,]?[0-9])' : '';
  const pattern = word
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/(?<=\d)(\\\.|,)(?=\d)/g, '[.,]')
    .replace(/^0?(?=\d:)/, '0?');
  return start + pattern + end;
}

/**
 * How what people wrote is searched: its `searchable` text must match each of these regular
 * expressions, which PostgreSQL and JavaScript read alike. Not by whole words, which Chinese does
 * not mark.
 */
export function wordPatterns(typed: string): string[] {
  return (searchable(typed).match(/[^\s"“”]+/g) ?? []).map(patternOf);
}
