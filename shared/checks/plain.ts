/** For a label: line breaks and runs of spaces only served the paper's layout. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** For matching words: full-width forms become plain ones. */
export function plain(text: string): string {
  return oneLine(text.normalize('NFKC'));
}
