/** In characters. With two such parts in Chinese, a name is still within a disk's 255 bytes. */
const MAX_PART_LENGTH = 30;

/** `answers_North-plant_2026-03-01.csv`. A part keeps its letters and digits, in any script. */
export function fileNameOf(parts: (string | undefined)[], extension: string): string {
  const safe = parts.map((part = '') =>
    [
      ...part
        .normalize('NFKC')
        .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
        .replace(/^-/, ''),
    ]
      .slice(0, MAX_PART_LENGTH)
      .join('')
      .replace(/-$/, ''),
  );
  return `${safe.filter(Boolean).join('_')}.${extension}`;
}

/** A `Content-Disposition` (RFC 6266). The name in ASCII is for programs that read no other, such as curl. */
export function attachment(name: string): string {
  const ascii = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '-');
  // RFC 8187 allows fewer characters than a URL does.
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`;
}
