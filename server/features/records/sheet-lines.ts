import {
  type Check,
  type ChecklistVersion,
  checkName,
} from '../../../shared/checklists/checklist.ts';
import { criticalTextAt, equationAt, limitsAt } from '../../../shared/checklists/formulas/text.ts';
import { type Place, placesOf } from '../../../shared/checklists/places.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Words } from '../../../shared/words/words.ts';
import { found } from '../../core/api/route.ts';

/** A line of the log sheet: one check in one unit, so that no sum or chart of it mixes two. */
export interface SheetLine {
  key: string;
  /** Section, check, unit and limits. */
  headings: string[];
}

export function lineKey(check: Check): string {
  return `${check.id} ${unitOf(check)}`;
}

type History = (Place & { version: number })[];

function headingsOf(history: History, t: Words): string[] {
  const textOf = (place: Place): string =>
    [limitsAt(place), criticalTextAt(place, t)].filter(Boolean).join('\n');
  const latest = found(history.at(-1));
  const { section, check } = latest;
  const limits = history.every((each) => textOf(each) === textOf(latest))
    ? textOf(latest)
    : history.map((each) => `v${each.version}: ${textOf(each) || '–'}`).join('\n');
  return [
    section.title,
    `${checkName(check)} ${equationAt(latest)}`.trimEnd(),
    unitOf(check),
    limits,
  ];
}

/** The lines of these versions, in the latest one's order. Limits that changed name their versions. */
export function sheetLines(versions: ChecklistVersion[], t: Words): SheetLine[] {
  const byCheck = new Map<string, Map<string, History>>();
  for (const checklist of versions.toSorted((a, b) => b.version - a.version)) {
    for (const place of placesOf(checklist)) {
      const key = lineKey(place.check);
      const histories = byCheck.get(place.check.id) ?? new Map<string, History>();
      histories.set(key, [{ ...place, version: checklist.version }, ...(histories.get(key) ?? [])]);
      byCheck.set(place.check.id, histories);
    }
  }
  return [...byCheck.values()].flatMap((histories) =>
    [...histories].map(([key, history]) => ({ key, headings: headingsOf(history, t) })),
  );
}
