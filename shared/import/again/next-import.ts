import { type Check, type ChecklistContent, checksOf } from '../../checklists/checklist.ts';
import { diff } from '../../checklists/diff.ts';
import { withNewIds } from '../../checklists/edit.ts';
import { TEXT_PAIRS } from '../../checklists/localise.ts';
import { canonicalJson } from '../../hash.ts';
import { uuid } from '../../text.ts';
import type { Draft, Settlements } from '../draft/draft.ts';
import { doubtIn } from '../draft/question-ids.ts';
import { partsSettled } from '../draft/settle.ts';
import { machinesFor } from '../equipment/machine-columns.ts';
import { linesOf } from '../mapping/lines.ts';
import type { Mapping } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { keepIds, matchIds, withIds } from './keep-ids.ts';
import { keepSecondTexts } from './keep-second-texts.ts';
import type { KeptImport } from './kept.ts';
import { merge } from './merge.ts';
import { withGapsFilled } from './merge-fields.ts';

/** A file, and what has been made of it. */
export interface Reading {
  sheets: Sheet[];
  mapping: Mapping;
  draft: Draft;
  settlements: Settlements;
  /** The title that was given to `readMapping`. */
  fileTitle: string;
}

/** The checklist that an import is to be the next version of. */
export interface Previous {
  content: ChecklistContent;
  kept?: KeptImport;
}

export interface NextImport extends Pick<Draft, 'equipment' | 'schedules'> {
  content: ChecklistContent;
  /** For the checklist to keep. An export has none: it is an edit, and not the site's own sheet. */
  own?: Pick<KeptImport, 'gave' | 'fileTitle'>;
}

type NewId = () => string;

export function isExport({ sheets, mapping }: Pick<Reading, 'sheets' | 'mapping'>): boolean {
  return mapping.blocks.some((block) => {
    const field = Object.keys(block.fields).find((at) => block.fields[at] === 'id');
    const sheet = sheets.find(({ name }) => name === block.sheet);
    if (!field || !sheet) return false;
    return linesOf(sheet, block).some(({ cells }) => uuid.safeParse(cells[Number(field)]).success);
  });
}

/** What has no title in the sheet is called after its file. A file's new name must change nothing. */
export function retitled<Content extends ChecklistContent>(
  content: Content,
  from: string,
  to: string,
): Content {
  const named = <Item extends { title: string }>(item: Item): Item =>
    item.title === from ? { ...item, title: to } : item;
  return { ...named(content), sections: content.sections.map(named) };
}

/** Fills the gaps of the sections and checks that `has` picks, from those with their ids in `other`. */
function filledFrom(
  other: ChecklistContent,
  sheet: ChecklistContent,
  has: (id: string) => boolean,
): ChecklistContent {
  const known = new Map([...other.sections, ...checksOf(other)].map((item) => [item.id, item]));
  const fill = <Item extends { id: string }>(item: Item): Item => {
    const old = known.get(item.id);
    return old && has(item.id) ? (withGapsFilled<object>(item, old) as Item) : item;
  };
  const sections = sheet.sections.map((section) => ({
    ...fill(section),
    checks: section.checks.map(fill),
  }));
  return { ...sheet, sections };
}

/** Checks whose doubt was settled last time and is open now, as when it has gained a twin. */
function reopened({ draft, settlements }: Reading, { mapping }: KeptImport): string[] {
  const doubts = new Set(Object.keys(mapping.answers).map(doubtIn));
  return draft.questions.flatMap((question) =>
    partsSettled(question, settlements)
      .filter(([part, way]) => !way && [part, question].some(({ id }) => doubts.has(doubtIn(id))))
      .flatMap(([{ checkIds }]) => checkIds),
  );
}

/** A check that was added both in the editor and in the sheet is one check. */
function withEditorIds(
  base: ChecklistContent,
  current: ChecklistContent,
  sheet: ChecklistContent,
  newId: NewId,
): ChecklistContent {
  const inBase = new Set([...base.sections, ...checksOf(base)].map(({ id }) => id));
  const isNew = ({ id }: Check): boolean => !inBase.has(id);
  const newIn = ({ sections }: ChecklistContent): Pick<ChecklistContent, 'sections'> => ({
    sections: sections
      .map((section) => ({ ...section, checks: section.checks.filter(isNew) }))
      .filter(({ checks }) => checks.length > 0),
  });
  const ids = [...matchIds(newIn(current), newIn(sheet), newId)];
  return withIds(sheet, new Map(ids.filter((pair) => pair.every((id) => !inBase.has(id)))));
}

/** So that `keepSecondTexts` gives back only the translations that still fit. */
function inOneLanguage(content: ChecklistContent): ChecklistContent {
  const seconds = ['secondLanguage', 'secondOptions', ...TEXT_PAIRS.map(([, second]) => second)];
  const bare = <Item extends object>(item: Item): Item =>
    Object.fromEntries(Object.entries(item).filter(([field]) => !seconds.includes(field))) as Item;
  const sections = content.sections.map((section) => ({
    ...bare(section),
    checks: section.checks.map(bare),
  }));
  return { ...bare(content), sections };
}

function contents(
  reading: Reading,
  settled: ChecklistContent,
  previous: Previous,
  newId: NewId,
): Record<'gave' | 'content', ChecklistContent> {
  const { content: current, kept } = previous;
  if (!kept) {
    // Nothing says what the sheet gave last time, so whatever it leaves open stays as it is.
    const gave = withIds(settled, matchIds(current, settled, newId));
    const content = withGapsFilled(
      filledFrom(current, gave, () => true),
      current,
    );
    return { gave, content };
  }
  const base = kept.gave.content;
  const titled = retitled(settled, reading.fileTitle, kept.fileTitle);
  const ids = matchIds(base, titled, newId);
  const unsure = new Set(reopened(reading, kept).map((id) => ids.get(id)));
  const sheet = filledFrom(base, withEditorIds(base, current, withIds(titled, ids), newId), (id) =>
    unsure.has(id),
  );
  return { gave: sheet, content: merge({ base, current, sheet }) };
}

/** What publishing an import would change. The checklist keeps its title. */
export function nextImport(
  reading: Reading,
  settled: ChecklistContent,
  previous: Previous | undefined,
  newId: NewId,
): NextImport {
  const { equipment, schedules, roundTimes } = reading.draft;
  const fileTitle = previous?.kept?.fileTitle ?? reading.fileTitle;
  const ownOf = (content: ChecklistContent): NextImport['own'] => ({
    fileTitle,
    gave: { content, equipment: machinesFor(content, equipment), schedules, roundTimes },
  });
  if (!previous) {
    const content = withNewIds(settled, newId);
    return { content, equipment, schedules, own: isExport(reading) ? undefined : ownOf(content) };
  }
  const { content: current, kept } = previous;
  const finished = (next: ChecklistContent): ChecklistContent => {
    const content = { ...next, title: current.title };
    // The very same content, since an absent field and an empty one have different digests.
    return diff(current, content).length > 0 ? content : current;
  };
  if (isExport(reading))
    return { content: finished(keepIds(current, settled, newId)), equipment, schedules };

  const { gave, content } = contents(reading, settled, previous, newId);
  const titled = { ...content, title: current.title };
  const said = new Set(kept?.gave.equipment?.map(canonicalJson));
  const machines = machinesFor(content, equipment).filter((each) => !said.has(canonicalJson(each)));
  return {
    content: finished(
      gave.secondLanguage ? titled : keepSecondTexts(current, inOneLanguage(titled)),
    ),
    equipment: machines.length > 0 ? machines : undefined,
    schedules:
      canonicalJson(schedules) === canonicalJson(kept?.gave.schedules) ? undefined : schedules,
    own: ownOf(gave),
  };
}
