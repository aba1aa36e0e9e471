/** Double quotes suit every system's shell, unless a Unix one would look inside them. */
export function shellWord(text: string): string {
  if (/^[\w./:-]+$/.test(text)) return text;
  return /["$`!]/.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}

/** Without `--data`, a restore would go to whatever folder it is run in. DATABASE_URL has none. */
export function restoreCommandLine(from: string, dataDir: string | undefined): string {
  const data = dataDir === undefined ? '' : ` --data ${shellWord(dataDir)}`;
  return `shiftcheck restore ${shellWord(from)}${data}`;
}
