import {
  type Check,
  type ChecklistVersion,
  checkName,
} from '../../../shared/checklists/checklist.ts';
import { criticalLimitsText } from '../../../shared/checklists/critical.ts';
import { type Place, placesOf } from '../../../shared/checklists/places.ts';
import { limitsOf, unitOf } from '../../../shared/checklists/value-text.ts';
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
  const textOf = (check: Check): string =>
    [limitsOf(check), criticalLimitsText(check, t)].filter(Boolean).join('\n');
  const { section, check } = found(history.at(-1));
  const limits = history.every((each) => textOf(each.check) === textOf(check))
    ? textOf(check)
    : history.map((each) => `v${each.version}: ${textOf(each.check) || '–'}`).join('\n');
  return [section.title, checkName(check), unitOf(check), limits];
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
