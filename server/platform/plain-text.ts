import { and, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { searchable, searchPatterns } from '../../shared/searchable.ts';

const COMBINING_ACCENTS = String.raw`[\u0300-\u036f]`;
/**
 * Text without its accents or capitals. The database's own locale cannot be relied on for this:
 * in "C", which ShiftCheck's private cluster has, "Á" has no lower case and sorts after "z".
 */
function plainText(text: SQLWrapper | string): SQL {
  return sql`lower(regexp_replace(normalize(${text}::text, NFKD), ${COMBINING_ACCENTS}, '', 'g'))`;
}

/** Whether `text` holds what was typed in a search box: "presion" finds "PRESIÓN". */
export function holdsText(text: SQLWrapper, typed: string): SQL {
  return sql`strpos(${plainText(text)}, ${plainText(typed)}) > 0`;
}

/** The rule of `searchFor`, for rows that are too many to fetch. */
export function matchesSearch(text: SQLWrapper, typed: string): SQL | undefined {
  // In "C", `lower` knows only A to Z, so the typed letters of other alphabets are lowered by name.
  const letters = [...new Set(searchable(typed))].filter(
    (each) => each.toUpperCase().length === each.length,
  );
  const capitals = letters.map((each) => each.toUpperCase()).join('');
  const plain = sql`translate(${plainText(text)}, ${capitals}, ${letters.join('')})`;
  return and(...searchPatterns(typed).map((pattern) => sql`${plain} ~ ${pattern}`));
}

/** Whether `text` is what was typed, accents and capitals aside. */
export function isText(text: SQLWrapper, typed: string): SQL {
  return sql`${plainText(text)} = ${plainText(typed)}`;
}
