import { canonicalJson } from '../../hash.ts';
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

/** A question that is published open has been left as it is, and is not asked again. */
export function savedMappingOf(
  { sheets, mapping, draft, settlements }: Reading,
  whenOpen: 'leave' | null = 'leave',
): SavedMapping {
  return saveMapping(sheets, mapping, answersTo(draft.questions, settlements, whenOpen));
}

/** What to keep with the checklist. It reads the whole sheet, so it is made only when needed. */
export function keptOf(reading: Reading, { own }: NextImport): KeptImport | undefined {
  if (!own) return undefined;
  const hash = newHasher();
  // Copies of one form differ in little but their titles.
  const titles = [reading.fileTitle, reading.draft.title].map(hash);
  const names = sampleOf(namesIn(reading), hash, SAMPLED_TEXTS - titles.length);
  return { ...own, mapping: savedMappingOf(reading), sample: [...new Set([...titles, ...names])] };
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
