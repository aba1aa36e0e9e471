/** Text without its capitals, accents or full-width forms, so that "presion" finds "PRESIÓN". */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();
}
