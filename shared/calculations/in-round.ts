import { type Answer, type Confirm, verdictOf } from '../answers/answer.ts';
import { valueCredit } from '../answers/credits.ts';
import type { ChecklistVersion } from '../checklists/checklist.ts';
import { isCalculated, linksIn } from '../checklists/formulas/links.ts';
import { type Stamp, stampIn, trustedTimeMs } from '../sync/stamp.ts';
import { type Entered, type Entries, type Worked, workOut } from './work-out.ts';

export interface WorkedOn extends Worked {
  /** The version whose formula and limits it has. */
  checklistVersion: number;
}

export function enteredIn(standing: Confirm[], inConflict: boolean): Entered | undefined {
  const last = standing.at(-1);
  return last && { ...last, inConflict };
}

export function enteredOf(
  answer: Pick<Answer, 'standing' | 'conflicts'> | undefined,
): Entered | undefined {
  return answer && enteredIn(answer.standing, answer.conflicts.length > 0);
}

/**
 * One derived check of a round that has these versions. A typed reading goes by the version that
 * it was answered on, and a calculated one by the newest that any of its inputs was.
 * Undefined where that version has no such formula.
 */
export function workOutIn(
  checklists: ChecklistVersion[],
  checkId: string,
  entries: Omit<Entries, 'versionOf'>,
): WorkedOn | undefined {
  const versionOf = (wanted: number): ChecklistVersion | undefined =>
    checklists.find(({ version }) => version === wanted);
  const { enteredFor } = entries;
  const having = checklists.filter((each) => linksIn(each).derived.has(checkId));
  const madeOn = (checklist: ChecklistVersion): number[] =>
    (enteredFor(checkId) ? [checkId] : (linksIn(checklist).derived.get(checkId)?.sourceIds ?? []))
      .flatMap((id) => enteredFor(id) ?? [])
      .map(({ checklistVersion = checklist.version }) => checklistVersion);
  const [checklist = having.find((each) => madeOn(each).length === 0)] = having
    .filter((each) => madeOn(each).includes(each.version))
    .sort((a, b) => b.version - a.version);
  const derived = checklist && linksIn(checklist).derived.get(checkId);
  if (!derived) return undefined;
  const worked = workOut(checklist, derived, { ...entries, versionOf });
  return { ...worked, checklistVersion: checklist.version };
}

/** All of a round's derived checks, by id. */
export function workOutRound(
  checklists: ChecklistVersion[],
  entries: Omit<Entries, 'versionOf'>,
): Map<string, WorkedOn> {
  const all = new Map<string, WorkedOn>();
  for (const id of new Set(checklists.flatMap((each) => [...linksIn(each).derived.keys()]))) {
    const worked = workOutIn(checklists, id, entries);
    if (worked) all.set(id, worked);
  }
  return all;
}

/** The last to be made. A paper round's all have one time, and go by the order they were typed in. */
export function lastOf<Made extends Stamp>(all: Made[]): Made | undefined {
  // What a tablet has not sent has no `seq` yet.
  const order = ({ seq }: Stamp): number => seq || Number.MAX_SAFE_INTEGER;
  return all.toSorted((a, b) => trustedTimeMs(a) - trustedTimeMs(b) || order(a) - order(b)).at(-1);
}

/**
 * The confirms to show for a derived check; none of this is stored. A calculated reading gets one in
 * the name and at the time of its last input. A typed one's own are judged by its relative limits too.
 */
export function standingOf(
  worked: WorkedOn,
  confirmsOf: (checkId: string) => Confirm[],
): Confirm[] {
  const { check, sourceIds, value, decimals, abnormal, critical, checklistVersion } = worked;
  if (!isCalculated(check)) {
    const own = confirmsOf(check.id);
    return own.map((confirm) => ({ ...confirm, ...verdictOf([worked, confirm]) }));
  }
  const inputs = sourceIds.flatMap((id) => confirmsOf(id)[0] ?? []);
  const last = lastOf(inputs.map(valueCredit));
  return last && value
    ? [{ ...stampIn(last), value, decimals, abnormal, critical, checklistVersion }]
    : [];
}
