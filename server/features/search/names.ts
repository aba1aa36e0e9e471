import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Point, Register } from '../../../shared/equipment/register.ts';
import { inNaturalOrder } from '../../../shared/names.ts';
import { codesOf, entryLabel } from '../../../shared/register/faults.ts';
import { matching, treeOf } from '../../../shared/register/tree.ts';
import type { Hit } from '../../../shared/search/api.ts';
import { searchFor, searchText, wordsOf } from '../../../shared/searchable.ts';
import { listed } from '../register/list.ts';

/** As the Equipment page finds them, but with one whose code or name was typed whole first. */
export function findMachines(register: Register, typed: string): Hit[] {
  const whole = wordsOf(typed).join('');
  const nodes = matching(treeOf(register.entries.map((each) => listed(register, each))), typed);
  const isNamed = ({ entry }: (typeof nodes)[number]): boolean =>
    [entry.name, ...codesOf(entry)].some((name) => wordsOf(name).join('') === whole);
  return [...nodes.filter(isNamed), ...nodes.filter((node) => !isNamed(node))].map(
    ({ entry, places }) => ({
      kind: 'machine',
      path: `/equipment/${entry.id}`,
      title: entryLabel(entry),
      place: places.map(({ name }) => name).join(' › ') || undefined,
    }),
  );
}

function textOf({ equipment, checks }: Point): string {
  const names = checks.flatMap(({ section, check }) => [
    ...[check.label, check.part, check.secondLabel, check.secondPart],
    ...[section.title, section.secondTitle],
  ]);
  return searchText([equipment.name, ...codesOf(equipment), ...new Set(names)]);
}

/** One for each point, however many checklists ask it. Its machine's name counts as part of its own. */
export function findChecks(register: Register, typed: string): Hit[] {
  const matches = searchFor(typed);
  const points = new Set(register.entries.flatMap(({ id }) => register.pointsOn(id)));
  return [...points]
    .filter((point) => matches(textOf(point)))
    .map(({ equipment, checks: [{ check }] }) => ({
      kind: 'check' as const,
      path: `/equipment/${equipment.id}#check-${check.id}`,
      title: checkName(check),
      place: entryLabel(equipment),
    }))
    .sort((a, b) => inNaturalOrder(a.place, b.place));
}
