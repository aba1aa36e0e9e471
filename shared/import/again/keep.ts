import { canonicalJson } from '../../hash.ts';
import type { Question } from '../draft/draft.ts';
import { linesOf } from '../mapping/lines.ts';
import { filled } from '../texts.ts';
import { answersTo } from './answers.ts';
import { type KeptImport, SAMPLED_TEXTS } from './kept.ts';
import { isNaming, newHasher, sampleOf, textsOf } from './keys.ts';
import type { NextImport, Reading } from './next-import.ts';
import { saveMapping } from './save-mapping.ts';
import type { SavedMapping } from './saved-mapping.ts';

function namesIn({ sheets, mapping }: Reading): string[] {
  if (mapping.isXlsForm) return sheets.flatMap(textsOf);
  return mapping.blocks.flatMap((block) => {
    const sheet = sheets.find(({ name }) => name === block.sheet);
    const naming = Object.keys(block.fields).filter((at) => isNaming(block.fields[at]));
    const lines = sheet && !mapping.skippedSheets.includes(sheet.name) ? linesOf(sheet, block) : [];
    return lines.flatMap(({ cells }) => filled(naming.map((at) => cells[Number(at)])));
  });
}

/** An open question that `staysOpen` does not pick is saved as left. */
export function savedMappingOf(
  { sheets, mapping, draft, settlements, mends }: Reading,
  staysOpen: (question: Question) => boolean = () => true,
): SavedMapping {
  const answers = answersTo(draft.questions, settlements, (one) =>
    staysOpen(one) ? null : 'leave',
  );
  const hasMends = Object.keys(mends ?? {}).length > 0;
  return { ...saveMapping(sheets, mapping, answers), ...(hasMends && { mends }) };
}

/** What to keep with the checklist. It reads the whole sheet, so it is made only when needed. */
export function keptOf(
  reading: Reading,
  { own, ids, held, mends }: NextImport,
): KeptImport | undefined {
  if (!own) return undefined;
  const hash = newHasher();
  // Copies of one form differ in little but their titles.
  const titles = [reading.fileTitle, reading.draft.title].map(hash);
  const names = sampleOf(namesIn(reading), hash, SAMPLED_TEXTS - titles.length);
  // A question that is published open is not asked again, unless an old value waits for its answer.
  const waiting = new Set<string | undefined>(held?.map(({ id }) => id));
  const mapping = savedMappingOf(
    { ...reading, mends: { ...mends, ...reading.mends } },
    ({ checkIds }) => checkIds.some((id) => waiting.has(ids.get(id))),
  );
  return { ...own, mapping, sample: [...new Set([...titles, ...names])] };
}

/** Whether the two say the same. Keys do not count, as they change when readings are filled in. */
export function isSameKept(a: KeptImport | undefined, b: KeptImport | undefined): boolean {
  const [first, second] = [a, b].map((kept) =>
    canonicalJson([
      kept?.mapping.blocks.map(({ keys, ...block }) => block),
      kept?.mapping.skippedSheets,
      kept?.mapping.answers,
      kept && { ...kept.gave, content: kept.gave.content.sections },
    ]),
  );
  return first === second;
}
