/** Text without its capitals, accents or full-width forms, so that "presion" finds "PRESIÓN". */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();
}

const NATURAL = /* @__PURE__ */ new Intl.Collator('en', { numeric: true });

/** "P-2" before "P-10". */
export function inNaturalOrder(a: string, b: string): number {
  return NATURAL.compare(a, b);
}
