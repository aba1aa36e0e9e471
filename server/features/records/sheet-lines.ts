import {
  type Check,
  type ChecklistVersion,
  checkName,
} from '../../../shared/checklists/checklist.ts';
import { criticalTextAt, equationAt, limitsAt } from '../../../shared/checklists/formulas/text.ts';
import { type Place, placesOf } from '../../../shared/checklists/places.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import { rangeText } from '../../../shared/checks/range.ts';
import type { Words } from '../../../shared/words/words.ts';
import { found } from '../../core/api/route.ts';

/** A line of the log sheet: one check in one unit, so that no sum or chart of it mixes two. */
export interface SheetLine {
  key: string;
  /** Section, check, unit and limits. */
  headings: string[];
  /** It is worked out from a meter's readings, and nobody gave it. */
  isUse?: true;
}

/** The code has no column of its own, which would move every round along by one. */
export function codedName(check: Check): string {
  return [check.equipmentCode, checkName(check)].filter(Boolean).join(' · ');
}

export function lineKey(check: Check): string {
  return `${check.id} ${unitOf(check)}`;
}

/** The lines that a meter has under that of its readings. */
export function meterLineKeys(check: Check): { amount: string; perDay: string } {
  return { amount: `amount ${lineKey(check)}`, perDay: `perDay ${lineKey(check)}` };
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
    `${codedName(check)} ${equationAt(latest)}`.trimEnd(),
    unitOf(check),
    limits,
  ];
}

function meterLines(history: History, t: Words): SheetLine[] {
  const { section, check } = history.findLast((each) => measureOf(each.check)?.meter) ?? {};
  if (!section || !check) return [];
  const { perDay, multiplier = 1 } = measureOf(check) ?? {};
  const limits = { amount: multiplier === 1 ? '' : `× ${multiplier}`, perDay: rangeText(perDay) };
  return (['amount', 'perDay'] as const).map((line) => ({
    key: meterLineKeys(check)[line],
    isUse: true,
    headings: [
      section.title,
      `${codedName(check)} · ${t(`meter.line.${line}`)}`,
      unitOf(check),
      limits[line],
    ],
  }));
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
    [...histories].flatMap(([key, history]) => [
      { key, headings: headingsOf(history, t) },
      ...meterLines(history, t),
    ]),
  );
}
