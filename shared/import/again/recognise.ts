import type { Checklist } from '../../checklists/api.ts';
import { type ChecklistContent, checkName } from '../../checklists/checklist.ts';
import { isSameName } from '../../names.ts';
import type { Draft } from '../draft/draft.ts';
import { readMapping } from '../read/mapping.ts';
import type { KeptSample } from './api.ts';
import type { KeptImport } from './kept.ts';
import { type Hasher, newHasher, shareIn, textsOf, undated } from './keys.ts';
import { isExport, type Reading, retitled } from './next-import.ts';
import { type Recalled, recall } from './recall.ts';

/** So many of the likeliest checklists have their mappings tried on a file. */
const MAX_TRIED = 4;
const WORTH_TRYING = 0.3;
/** With this share of its checks in common, and the same title, a file is a checklist's own. */
const OWN = 0.6;

export interface Shelf {
  checklists: Checklist[];
  samples: KeptSample[];
  load(checklistId: string): Promise<KeptImport>;
  newId(): string;
}

export interface Recognition {
  /** The checklist that the file should be the next version of. */
  targetId?: string;
  /** Whose mapping was tried. That of a form's other copy also serves a new checklist. */
  from?: {
    checklistId: string;
    answers: KeptImport['mapping']['answers'];
    /** Undefined if the file does not fit it. */
    recalled?: Recalled;
  };
}

interface Tried extends NonNullable<Recognition['from']> {
  likeness: number;
  isOwn: boolean;
  hasSameFileName: boolean;
}

/** The share of checks that both have, in the same section and on the same machine. */
function likenessOf(draft: Draft, kept: KeptImport, hash: Hasher): number {
  const namesOf = ({ sections }: ChecklistContent, sheets: (string | undefined)[]): string[] =>
    sections.flatMap(({ title, checks }) => {
      // A section that is called after its worksheet is the same under that sheet's new name.
      const section = sheets.includes(title) ? '' : hash(title);
      return checks.map((check) => [section, hash(checkName(check)), check.equipmentCode].join());
    });
  const now = namesOf(
    draft,
    draft.sections.map(({ source }) => source.sheet),
  );
  const before = namesOf(
    kept.gave.content,
    kept.mapping.blocks.map(({ sheet }) => sheet),
  );
  return Math.min(shareIn(new Set(before), now), shareIn(new Set(now), before));
}

export type GuessedFile = Pick<Reading, 'sheets' | 'mapping' | 'fileTitle'>;

async function tryOn(
  file: GuessedFile,
  checklistId: string,
  shelf: Shelf,
  hash: Hasher,
): Promise<Tried> {
  const kept = await shelf.load(checklistId);
  const result = recall(file.sheets, kept.mapping);
  const recalled = 'misfit' in result ? undefined : result;
  const options = { title: file.fileTitle, newId: shelf.newId };
  const read = recalled && readMapping(file.sheets, recalled.mapping, options);
  const draft =
    read && !('outcome' in read) ? retitled(read, file.fileTitle, kept.fileTitle) : undefined;
  const likeness = draft ? likenessOf(draft, kept, hash) : 0;
  return {
    ...{ checklistId, answers: kept.mapping.answers, recalled, likeness },
    isOwn: likeness >= OWN && undated(draft?.title ?? '') === undated(kept.gave.content.title),
    hasSameFileName: undated(file.fileTitle) === undated(kept.fileTitle),
  };
}

/**
 * Which checklist a file belongs to, whatever it is called, and how it was read last time.
 * With `chosenId`, only that checklist counts.
 */
export async function recognise(
  file: GuessedFile,
  shelf: Shelf,
  chosenId?: string,
): Promise<Recognition> {
  const inUse = shelf.checklists.filter(({ retired }) => !retired);
  const guessed = readMapping(file.sheets, file.mapping, {
    title: file.fileTitle,
    newId: shelf.newId,
  });
  const ownTitle = 'outcome' in guessed ? file.fileTitle : guessed.title;
  const namedId = chosenId ?? inUse.find(({ title }) => isSameName(title, ownTitle))?.id;
  const isKept = shelf.samples.some(({ checklistId }) => checklistId === namedId);
  if (isExport(file) || (namedId && !isKept)) return { targetId: namedId };

  const hash = newHasher();
  const held = new Set([file.fileTitle, ...file.sheets.flatMap(textsOf)].map(hash));
  const likeliest = shelf.samples
    .filter(({ checklistId }) => !chosenId && inUse.some(({ id }) => id === checklistId))
    .map(({ checklistId, sample }) => ({ checklistId, share: shareIn(held, sample) }))
    .filter(({ share }) => share >= WORTH_TRYING)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_TRIED)
    .map(({ checklistId }) => checklistId);
  const ids = new Set(namedId ? [namedId, ...likeliest] : likeliest);
  const all = await Promise.all([...ids].map((id) => tryOn(file, id, shelf, hash)));
  all.sort(
    (a, b) => Number(b.hasSameFileName) - Number(a.hasSameFileName) || b.likeness - a.likeness,
  );
  const target =
    all.find(({ isOwn }) => isOwn) ?? all.find(({ checklistId }) => checklistId === namedId);
  const from =
    target ??
    all.find(({ recalled }) => recalled && recalled.guessed === 0) ??
    all.find(({ likeness }) => likeness >= OWN);
  return {
    targetId: target?.checklistId,
    from: from && { checklistId: from.checklistId, answers: from.answers, recalled: from.recalled },
  };
}
