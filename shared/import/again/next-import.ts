import {
  type Check,
  type ChecklistContent,
  checksOf,
  type Section,
} from '../../checklists/checklist.ts';
import { changedFields, diff, type Field } from '../../checklists/diff.ts';
import { withNewIds } from '../../checklists/edit.ts';
import { TEXT_PAIRS } from '../../checklists/localise.ts';
import { isQuiet } from '../../checklists/quiet.ts';
import { measureOf } from '../../checklists/value.ts';
import { canonicalJson } from '../../hash.ts';
import { uuid } from '../../text.ts';
import type { Draft, Settlements } from '../draft/draft.ts';
import { partsSettled } from '../draft/settle.ts';
import { machinesFor } from '../equipment/machine-columns.ts';
import { linesOf } from '../mapping/lines.ts';
import type { Mapping } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { keepIds, matchIds, withIds } from './keep-ids.ts';
import { keepSecondTexts } from './keep-second-texts.ts';
import type { KeptImport } from './kept.ts';
import type { Mends } from './mends.ts';
import { merge } from './merge.ts';
import { withGapsFilled } from './merge-fields.ts';

/** A file, and what has been made of it. */
export interface Reading {
  sheets: Sheet[];
  mapping: Mapping;
  draft: Draft;
  settlements: Settlements;
  /** They are edits, made after the sheet is read. */
  mends?: Mends;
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
  /** The checklist's id for each of the draft's that has another. */
  ids: Map<string, string>;
  /** Checks that keep an old value because their question is open. */
  held?: Check[];
  /** Checks that go, and take a good answer or what was set in the editor with them. */
  lost?: Check[];
  /** Those of earlier imports, which its mapping goes on carrying. */
  mends?: Mends;
  /** For the checklist to keep. An export has none: it is an edit, and not the site's own sheet. */
  own?: Pick<KeptImport, 'gave' | 'fileTitle'>;
}

type NewId = () => string;

const JUDGING: Field[] = ['normal', 'critical', 'perDay', 'expected'];

export function itemsOf(content: ChecklistContent): Map<string, Section | Check> {
  return new Map([...content.sections, ...checksOf(content)].map((item) => [item.id, item]));
}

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
  const known = itemsOf(other);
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

/** The checks that have an open question. */
function inDoubt({ draft, settlements }: Reading): string[] {
  return draft.questions
    .flatMap((question) => partsSettled(question, settlements))
    .flatMap(([{ checkIds }, way]) => (way ? [] : checkIds));
}

/** A check that was added both in the editor and in the sheet is one check. */
function editorIds(
  base: ChecklistContent,
  current: ChecklistContent,
  sheet: ChecklistContent,
  newId: NewId,
): Map<string, string> {
  const inBase = itemsOf(base);
  const isNew = ({ id }: Check): boolean => !inBase.has(id);
  const newIn = ({ sections }: ChecklistContent): Pick<ChecklistContent, 'sections'> => ({
    sections: sections
      .map((section) => ({ ...section, checks: section.checks.filter(isNew) }))
      .filter(({ checks }) => checks.length > 0),
  });
  const ids = [...matchIds(newIn(current), newIn(sheet), newId)];
  return new Map(ids.filter((pair) => pair.every((id) => !inBase.has(id))));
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

interface Merged extends Pick<NextImport, 'content' | 'ids' | 'held' | 'lost'> {
  gave: ChecklistContent;
}

function merged(
  reading: Reading,
  settled: ChecklistContent,
  { content: current, kept }: Previous,
  newId: NewId,
): Merged {
  if (!kept) {
    // Nothing says what the sheet gave last time, so whatever it leaves open stays as it is.
    const ids = matchIds(current, settled, newId);
    const gave = withIds(settled, ids);
    const content = withGapsFilled(
      filledFrom(current, gave, () => true),
      current,
    );
    return { gave, content, ids, lost: lostChecks(gave, current, content) };
  }
  const base = kept.gave.content;
  const titled = retitled(settled, reading.fileTitle, kept.fileTitle);
  const doubted = inDoubt(reading);
  const inBase = matchIds(base, titled, newId, new Set(doubted));
  const inEditor = editorIds(base, current, withIds(titled, inBase), newId);
  const ids = new Map(inEditor);
  for (const [id, next] of inBase) ids.set(id, inEditor.get(next) ?? next);
  const said = withIds(titled, ids);
  // An open question never removes what works.
  const unsure = new Set(doubted.map((id) => ids.get(id)));
  const gave = filledFrom(base, said, (id) => unsure.has(id));
  const content = merge({ base, current, sheet: gave });
  const [saids, gaves] = [itemsOf(said), itemsOf(gave)];
  const held = checksOf(content).filter((check) => {
    const own = unsure.has(check.id) && saids.get(check.id);
    if (!own) return false;
    const isFilled = changedFields(own, gaves.get(check.id) ?? own).length > 0;
    return isFilled || changedFields(own, check).some((field) => JUDGING.includes(field));
  });
  return { gave, content, ids, held, lost: lostChecks(base, current, content) };
}

function lostChecks(
  base: ChecklistContent,
  current: ChecklistContent,
  next: ChecklistContent,
): Check[] {
  const [given, staying] = [itemsOf(base), itemsOf(next)];
  return checksOf(current).filter((check) => {
    if (staying.has(check.id)) return false;
    const old = given.get(check.id);
    const hasAnswer = check.kind === 'choice' && check.expected.length > 0;
    return (
      hasAnswer ||
      (old ? changedFields(old, check).length > 0 : measureOf(check) && !isQuiet(check))
    );
  });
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
  function idsIn(copy: ChecklistContent): NextImport['ids'] {
    const ids = [...itemsOf(copy).keys()];
    return new Map([...itemsOf(settled).keys()].map((id, at) => [id, ids[at] ?? id]));
  }
  if (!previous) {
    const content = withNewIds(settled, newId);
    const ids = idsIn(content);
    return {
      content,
      ids,
      equipment,
      schedules,
      own: isExport(reading) ? undefined : ownOf(content),
    };
  }
  const { content: current, kept } = previous;
  const finished = (next: ChecklistContent): ChecklistContent => {
    const content = { ...next, title: current.title };
    // The very same content, since an absent field and an empty one have different digests.
    return diff(current, content).length > 0 ? content : current;
  };
  if (isExport(reading)) {
    const content = keepIds(current, settled, newId);
    return { content: finished(content), ids: idsIn(content), equipment, schedules };
  }

  const { gave, content, ...news } = merged(reading, settled, previous, newId);
  const titled = { ...content, title: current.title };
  const said = new Set(kept?.gave.equipment?.map(canonicalJson));
  const machines = machinesFor(content, equipment).filter((each) => !said.has(canonicalJson(each)));
  return {
    ...news,
    mends: kept?.mapping.mends,
    content: finished(
      gave.secondLanguage ? titled : keepSecondTexts(current, inOneLanguage(titled)),
    ),
    equipment: machines.length > 0 ? machines : undefined,
    schedules:
      canonicalJson(schedules) === canonicalJson(kept?.gave.schedules) ? undefined : schedules,
    own: ownOf(gave),
  };
}
