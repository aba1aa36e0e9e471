/**
 * The ids that some code can ask for: those that it spells out, and every id that begins as one of
 * its templates does, as `role.admin` does for `role.${role}`.
 */
export function idsUsedIn(code: string, ids: string[]): string[] {
  const found = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([text]) => text);
  const literals = new Set(found(/(?<=["'`])\w+\.[\w.-]+(?=["'`])/g));
  const prefixes = [...new Set(found(/(?<=`)[\w.]+\.(?=\$\{)/g))];
  return ids.filter((id) => literals.has(id) || prefixes.some((prefix) => id.startsWith(prefix)));
}
