import type {
  Draft,
  DraftCheck,
  DraftSection,
  Question,
} from '../../../shared/import/draft/draft.ts';
import { areaAt, overlaps } from '../../../shared/import/mapping/areas.ts';
import type { Block } from '../../../shared/import/mapping/mapping.ts';
import type { Area, Source } from '../../../shared/import/sheet.ts';

/** A section or a check with its questions, or questions about a place that gave nothing. */
export interface Entry {
  key: string;
  source: Source;
  item?: DraftSection | DraftCheck;
  questions: Question[];
}

/** In the checklist's order. A question about no check comes before the next row that gave one. */
export function entriesOf({ sections, questions }: Draft, sheetNames: string[]): Entry[] {
  const seen = new Map<string, number>();
  /** Ids are new at each reading, and a place is not. */
  function entry(source: Source, item?: Entry['item']): Entry {
    const place = `${source.row}:${source.column}:${source.sheet}`;
    seen.set(place, (seen.get(place) ?? 0) + 1);
    return { key: `${seen.get(place)}:${place}`, source, item, questions: [] };
  }
  const items = sections.flatMap((section) => [section, ...section.checks]);
  const byId = new Map(items.map((item) => [item.id, entry(item.source, item)]));
  const loose: Entry[] = [];
  for (const question of questions) {
    const { sectionId, checkIds, source } = question;
    const owners = (sectionId ? [sectionId] : checkIds).flatMap((id) => byId.get(id) ?? []);
    // It follows the checks of its own row, though it may speak for others too.
    const isOwn = ({ source: { sheet, row, column } }: Entry): boolean =>
      sheet === source.sheet && row === source.row && column === owners[0]?.source.column;
    const owner = owners.findLast(isOwn) ?? owners[0];
    if (owner) owner.questions.push(question);
    else loose.push({ ...entry(source), questions: [question] });
  }
  const order = new Map(sheetNames.map((name, at) => [name, at]));
  const compare = ({ source: a }: Entry, { source: b }: Entry): number =>
    (order.get(a.sheet) ?? 0) - (order.get(b.sheet) ?? 0) || a.row - b.row;
  loose.sort(compare).reverse();
  const entries: Entry[] = [];
  for (const next of byId.values()) {
    for (let last = loose.at(-1); last && compare(last, next) <= 0; last = loose.at(-1)) {
      entries.push(last);
      loose.pop();
    }
    entries.push(next);
  }
  return [...entries, ...loose.reverse()];
}

/** Whether a check came of what is selected: of those rows or, where checks run across, columns. */
export function isSelected({ row, column }: Source, areas: Area[], blocks: Block[]): boolean {
  const cell = areaAt(row - 1, (column ?? 1) - 1);
  const block = column ? blocks.find(({ area }) => overlaps(area, cell)) : undefined;
  const { top, left, bottom, right } = block?.area ?? { ...cell, left: 0, right: Infinity };
  const line = block?.runs === 'across' ? { ...cell, top, bottom } : { ...cell, left, right };
  return areas.some((area) => overlaps(area, line));
}
