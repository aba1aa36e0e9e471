import {
  type Check,
  type ChecklistContent,
  checkName,
  checksOf,
} from '../../../../shared/checklists/checklist.ts';
import { changeChecks } from '../../../../shared/checklists/edit.ts';
import { formulaOf, limitFormulasOf } from '../../../../shared/checklists/formulas/links.ts';
import { type Place, placesOf, type Sections } from '../../../../shared/checklists/places.ts';
import { isQuiet } from '../../../../shared/checklists/quiet.ts';
import { unitOf } from '../../../../shared/checklists/value-text.ts';
import { inputsOf } from '../../../../shared/checks/formula.ts';
import { groupBy } from '../../../../shared/register/tree.ts';
import { searchable } from '../../../../shared/searchable.ts';
import { type Mend, type Outcome, outcomeOf } from './mend.ts';

export interface QuietCheck extends Place {
  /** Ways to know it again, the surest first. */
  keys: string[];
  /** Equal for checks that one entry fits: those of one kind, unit and options. */
  shape: string;
  /** Its name without its numbers, which "Pump 1" and "Pump 2" share. */
  family: string;
  /** A formula or a condition uses its answer, so it must keep its kind. */
  isUsed: boolean;
}

/** A mend, with the keys that its check had when it was entered. */
export interface KeptMend {
  keys: string[];
  mend: Mend;
}

export interface Row extends Outcome {
  quiet: QuietCheck;
  kept: KeptMend | undefined;
}

/** Texts of a sheet that were in doubt, under each key of their check. */
export type Doubts = Map<string, string>;

export function doubtOf({ keys }: QuietCheck, doubts?: Doubts): string | undefined {
  return keys.map((key) => doubts?.get(key)).find(Boolean);
}

function shapeOf(check: Check): string {
  return JSON.stringify([check.kind, unitOf(check), 'options' in check && check.options]);
}

/** Namesakes differ only in their order, so a key holds only while there are as many of them. */
function numbered(places: Place[], nameOf: (place: Place) => string[]): Map<Place, string> {
  const groups = groupBy(places, (place) => JSON.stringify(nameOf(place)));
  return new Map(
    [...groups].flatMap(([name, group]) =>
      group.map((place, at) => [place, `${name} ${at}/${group.length}`] as const),
    ),
  );
}

function usedIds(content: Sections): Set<string | undefined> {
  const checks = checksOf(content);
  const formulas = checks.flatMap((check) => [formulaOf(check) ?? [], ...limitFormulasOf(check)]);
  const asked = [...content.sections, ...checks].map((item) => item.appliesWhen?.answer?.checkId);
  return new Set([...formulas.flatMap(inputsOf), ...asked]);
}

/**
 * Each is known by its id; else by its section and name, since a sheet that is read again gives new
 * ids; else by its name alone, since a correction can change the sections.
 */
export function quietChecksIn(content: Sections): QuietCheck[] {
  const places = placesOf(content);
  const used = usedIds(content);
  const inSection = numbered(places, ({ section, check }) => [section.title, checkName(check)]);
  const anywhere = numbered(places, ({ check }) => [checkName(check)]);
  return places
    .filter(({ check }) => isQuiet(check))
    .map((place) => {
      const { check } = place;
      const shape = shapeOf(check);
      const keys = [check.id, inSection.get(place), anywhere.get(place)];
      return {
        ...place,
        shape,
        keys: keys.map((key) => `${key} ${shape}`),
        family: searchable(checkName(check).replace(/\d+/g, '0')).replace(/[\s.#-]/g, ''),
        isUsed: used.has(check.id),
      };
    });
}

/** Gives each mend to one check at most. One whose check has gone, or has limits now, does nothing. */
export function rowsOf(quiets: QuietCheck[], mends: KeptMend[]): Row[] {
  const found = new Map<QuietCheck, KeptMend>();
  const left = new Set(mends);
  for (const level of quiets[0]?.keys.keys() ?? []) {
    const byKey = new Map([...left].map((kept) => [kept.keys[level], kept]));
    for (const quiet of quiets) {
      const kept = byKey.get(quiet.keys[level]);
      if (kept && !found.has(quiet) && left.delete(kept)) found.set(quiet, kept);
    }
  }
  return quiets.map((quiet) => {
    const kept = found.get(quiet);
    const isBarred = quiet.isUsed && kept?.mend.becomes === 'status';
    return isBarred || !kept
      ? { quiet, kept: undefined }
      : { quiet, kept, ...outcomeOf(quiet.check, kept.mend) };
  });
}

export function withMend(mends: KeptMend[], rows: Row[], mend: Mend): KeptMend[] {
  const replaced = new Set(rows.map(({ kept }) => kept));
  return [
    ...mends.filter((kept) => !replaced.has(kept)),
    ...rows.map(({ quiet: { keys } }) => ({ keys, mend })),
  ];
}

/** Those of `others` that a row's mend would change. What was entered in a row itself stands. */
export function takersOf({ quiet, kept, mended }: Row, others: Row[]): Row[] {
  if (!mended || !kept || kept.mend.isCopy) return [];
  const { mend } = kept;
  const asCopy = JSON.stringify(copyOf(mend));
  return others.filter((other) => {
    if (other.quiet.shape !== quiet.shape) return false;
    if (other.quiet.isUsed && mend.becomes === 'status') return false;
    const theirs = other.kept?.mend;
    return theirs?.isCopy
      ? JSON.stringify(theirs) !== asCopy
      : !(other.mended ?? other.edited ?? other.fault);
  });
}

export function copyOf({ min, max, unit, expected, becomes }: Mend): Mend {
  return { min, max, unit, expected, becomes, isCopy: true };
}

/** The content with every entry that is right. */
export function mendedContent(content: ChecklistContent, rows: Row[]): ChecklistContent {
  const changed = rows.flatMap(({ mended, edited }) => mended ?? edited ?? []);
  const byId = new Map(changed.map((check) => [check.id, check]));
  if (byId.size === 0) return content;
  return changeChecks(content, new Set(byId.keys()), (check) => byId.get(check.id) ?? check);
}
