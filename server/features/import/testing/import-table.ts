import type { Deps } from '../../../platform/deps.ts';
import { readBy } from '../mapping-file.ts';
import { findDestination, type Published, publishImported } from '../publish.ts';
import { readFile } from '../read-file.ts';

/** As `shiftcheck import` does it. A table that raises a question fails the test. */
export async function importTable(
  deps: Deps,
  site: string,
  title: string,
  table: string | Uint8Array,
): Promise<Published> {
  const result = await readFile(Buffer.from(table), { fileName: `${title}.csv` });
  if (result.outcome !== 'drafted' || result.draft.questions.length > 0)
    throw new Error(JSON.stringify(result));
  const file = { sheets: result.sheets, mapping: result.mapping, fileTitle: title };
  const destination = await findDestination(deps, file, { site });
  return publishImported(deps, destination, readBy(file, file.mapping));
}
