import { plain } from '../../checks/plain.ts';
import { type Check, checkName } from '../checklist.ts';
import { measureOf } from '../value.ts';

/** The checks that a formula can name: those of its section. `ownId` is the check that has it. */
export interface Scope {
  checks: Check[];
  ownId: string;
}

function loosely(name: string): string {
  return plain(name.replaceAll('·', ' ')).toLowerCase();
}

/** Ways to name a check, the most exact first. */
const SPELLINGS: ((check: Check, name: string) => boolean)[] = [
  (check, name) => check.id === name || checkName(check) === name,
  (check, name) => loosely(checkName(check)) === loosely(name),
  ({ label, part, secondLabel, secondPart = part }, name) =>
    [
      label,
      part,
      // "Flow (°C)" is Flow.
      plain(label).replace(/\([^()]*\)$/, ''),
      secondLabel && checkName({ label: secondLabel, part: secondPart }),
    ].some((each) => each && loosely(each) === loosely(name)),
];

function matching(checks: Check[], name: string): Check[] {
  for (const isNamed of SPELLINGS) {
    const found = checks.filter((check) => isNamed(check, name));
    if (found.length > 0) return found;
  }
  return [];
}

/** The readings that a name can mean. Of several with one name, `Temperature #2` is the second. */
export function readingsNamed({ checks, ownId }: Scope, name: string): Check[] {
  const readings = checks.filter(measureOf);
  const others = readings.filter(({ id }) => id !== ownId);
  const found = matching(others, name);
  if (found.length > 0) return found;
  const [, shared, number] = /^(.*\S) ?#(\d+)$/s.exec(name) ?? [];
  const numbered = shared ? matching(others, shared)[Number(number) - 1] : undefined;
  return numbered ? [numbered] : matching(readings, name);
}

/** Whether a name is that of any check at all, a reading or not. */
export function namesCheck({ checks }: Scope, name: string): boolean {
  return matching(checks, name).length > 0;
}

/** A name that means this reading and no other. */
export function nameIn(scope: Scope, checkId: string): string {
  const check = scope.checks.find(({ id }) => id === checkId);
  if (!check) return '?';
  const name = checkName(check);
  const number = readingsNamed(scope, name).indexOf(check) + 1;
  if (number === 0) return name;
  const isItsOwn = (each: string): boolean => {
    const [first, second] = readingsNamed(scope, each);
    return first === check && !second;
  };
  return [name, `${name} #${number}`].find(isItsOwn) ?? checkId;
}
