import { searchable } from '../searchable.ts';

/** "4473" is "004473", but "1" is not the hour or the minute of "01:01". */
function withAnyZeros(digits: string): string {
  return `(?:${digits}|(?<![0-9]:)0*${digits.replace(/^0+\B/, '')}(?!:[0-9]))`;
}

/** A number matches only whole, however it is written: "1" is not in "02:10", and "6.5" is "6,5". */
function patternOf(word: string): string {
  const start = /^\d/.test(word) ? '(?<![0-9]|[0-9][.,])' : '';
  const end = /\d$/.test(word) ? '(?![.,]?[0-9])' : '';
  const pattern = word
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\d+(?:(?:\\\.|[,:])\d+)*/g, (number) =>
      /^\d+$/.test(number) ? withAnyZeros(number) : number.replace(/\\\.|,/g, '[.,]'),
    )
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
