/** Text without its capitals, accents or full-width forms, so that "presion" finds "PRESIÓN". */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();
}

/** Runs of letters and runs of digits, so that "EF-1", "ef1" and "EF #01" are all "ef" and "1". */
export function wordsOf(text: string): string[] {
  const runs = searchable(text).match(/\p{Letter}+|\p{Number}+/gu) ?? [];
  return runs.map((word) => word.replace(/^0+\B/, ''));
}

/** What a search looks in. */
export function searchText(texts: readonly (string | undefined)[]): string {
  return searchable(texts.join('\n'));
}

/** Spaces and punctuation within a line. */
const GAP = '[ !-/:-@\\[-`{-~‐-―·]*';

/**
 * A pattern for each part of what was typed, which JavaScript and PostgreSQL read alike. A part is
 * found as it is typed, or from the start of a word with any gaps and leading zeros.
 */
export function searchPatterns(typed: string): string[] {
  return (searchable(typed).match(/\S+/g) ?? []).map((part) => {
    const exact = part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const words = wordsOf(part).map((word) => (/^\d/.test(word) ? '0*' : '') + [...word].join(GAP));
    return words.length > 0 ? `${exact}|(?:^|[^a-z])${words.join(GAP)}` : exact;
  });
}

/** The rule of every search box: a `searchText` matches if it has each part, in any order. */
export function searchFor(typed: string): (text: string) => boolean {
  const patterns = searchPatterns(typed).map((pattern) => new RegExp(pattern));
  return (text) => patterns.every((pattern) => pattern.test(text));
}
