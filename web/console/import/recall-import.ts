import { listChecklists } from '../../../shared/checklists/api.ts';
import { settlementsFrom } from '../../../shared/import/again/answers.ts';
import { getKeptImport, listKeptImports } from '../../../shared/import/again/api.ts';
import { recall } from '../../../shared/import/again/recall.ts';
import { recognise, type Shelf } from '../../../shared/import/again/recognise.ts';
import { saveMapping } from '../../../shared/import/again/save-mapping.ts';
import { titleOfFile } from '../../../shared/import/file-title.ts';
import { readMapping } from '../../../shared/import/read/mapping.ts';
import { call } from '../../api/call.ts';
import type { OpenImport } from './use-kept-import.ts';

const newId = (): string => crypto.randomUUID();

/** Opens a file as it was read last time, if the site knows it, or else as it was guessed. */
export async function recallImport(
  siteId: string,
  { fileName, sheets, guess }: Pick<OpenImport, 'fileName' | 'sheets' | 'guess'>,
  chosenId?: string,
): Promise<OpenImport> {
  const params = { siteId };
  const [checklists, samples] = await Promise.all([
    call(listChecklists, { params }),
    call(listKeptImports, { params }),
  ]);
  const load = (checklistId: string): ReturnType<Shelf['load']> =>
    call(getKeptImport, { params: { siteId, checklistId } });
  const fileTitle = titleOfFile(fileName);
  const { targetId, from } = await recognise(
    { sheets, mapping: guess, fileTitle },
    { checklists, samples, load, newId },
    checklists.find(({ id }) => id === chosenId)?.id,
  );
  const open = { id: newId(), fileName, sheets, guess, mapping: guess, settlements: {}, targetId };
  if (!from) return open;
  const { checklistId, answers, recalled } = from;
  if (!recalled) return { ...open, before: { checklistId } };
  const { mapping, ...news } = recalled;
  const draft = readMapping(sheets, mapping, { title: fileTitle, newId });
  const settlements = 'outcome' in draft ? {} : settlementsFrom(answers, draft.questions);
  return { ...open, mapping, settlements, before: { checklistId, news } };
}

/** A file that was mended and chosen again keeps what has been pointed at and answered so far. */
export function withWorkOn(old: OpenImport | undefined, next: OpenImport): OpenImport {
  if (old?.fileName !== next.fileName) return next;
  const settlements = { ...next.settlements, ...old.settlements };
  if (old.mapping === old.guess) return { ...next, settlements };
  const carried = recall(next.sheets, saveMapping(old.sheets, old.mapping, {}));
  return { ...next, settlements, mapping: 'misfit' in carried ? next.mapping : carried.mapping };
}
