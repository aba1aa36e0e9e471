/** ASCII with single spaces inside. An import asks of each cell many times, and most are so. */
const TIDY = /^[!-~]+(?: [!-~]+)*$/;

/** For a label: line breaks and runs of spaces only served the paper's layout. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** For matching words: full-width forms become plain ones. */
export function plain(text: string): string {
  return text.length <= 200 && TIDY.test(text) ? text : oneLine(text.normalize('NFKC'));
}
