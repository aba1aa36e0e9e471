import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';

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

/** For `orderBy`: "Ángel" comes between "ana" and "Berta". */
export function alphabetically(name: SQLWrapper): SQL {
  return sql`${plainText(name)}, ${name}`;
}
