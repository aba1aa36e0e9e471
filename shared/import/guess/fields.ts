import type { Column } from '../cells/columns.ts';
import { isRowNumber } from '../cells/margins.ts';
import { secondColumnsIn } from '../cells/second-columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import type { Line } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { useOfFrequency } from '../read/schedules.ts';
import { SCHEDULE_COLUMNS } from '../schedules/cells.ts';
import { distinct, vocabulary } from '../texts.ts';
import { markAnswers, markRounds } from './answer-fields.ts';
import { type Candidate, candidatesOf, has, isOpen } from './candidates.ts';

import { chooseNames } from './name-fields.ts';
import { isLimit, isNumber, isWords, mostly } from './shapes.ts';
import { markByCells } from './unknown-fields.ts';

const scheduleTitleOf = vocabulary(SCHEDULE_COLUMNS);
const REPEATABLE: Column[] = ['instructions', 'remarks'];

/** The role of each field under a header: from its title where that is known, and else from its cells. */
export function guessFields(
  header: Line[],
  body: Line[],
  pointed: Map<number, FieldRole | undefined>,
): Pick<Block, 'fields' | 'second'> {
  const everyOne = candidatesOf(header, body, pointed);
  const titles = Array<string>((everyOne.at(-1)?.index ?? -1) + 1).fill('');
  for (const { index, title } of everyOne) titles[index] = title;
  const translations = secondColumnsIn(titles).filter(({ index }) => !pointed.has(index));
  const all = everyOne.filter(({ index }) => !translations.some((each) => each.index === index));

  markRounds(all, header);
  for (const each of all.filter(isOpen)) each.role = byTitle(each, all);

  // Without codes, a machine's type, place and tags have nowhere to go.
  for (const each of has(all, 'equipmentCode') ? all.filter(isOpen) : [])
    each.role = MACHINE_COLUMNS.find((fact) => fact === each.meaning && !has(all, fact));
  // Where the checks differ under "Schedule", it may be what groups them.
  const repeats = all.filter(isOpen).find((each) => scheduleRoleOf(each) === 'repeats');
  if (repeats && distinct(repeats.cells).length < 2) repeats.role = 'repeats';
  chooseNames(all, body);
  markSchedule(all, body);
  markByCells(all, body, header.length > 0);
  markAnswers(all);

  const fields: Block['fields'] = {};
  for (const { index, role } of all) if (role) fields[index] = role;
  const language = translations[0]?.language;
  const seconds = translations.filter((each) => each.language === language && fields[each.of]);
  for (const { index, of } of seconds) fields[index] = fields[of] as FieldRole;
  if (!language || seconds.length === 0) return { fields };
  return { fields, second: { language, fields: seconds.map(({ index }) => index) } };
}

function byTitle(each: Candidate, all: Candidate[]): FieldRole | undefined {
  const { meaning, cells, index } = each;
  const isBefore = (other: Column): boolean =>
    all.some((it) => it.meaning === other && it.index > index);
  switch (meaning) {
    // Which of these names the checks depends on the others.
    case undefined:
    case 'check':
    case 'detail':
    case 'component':
      return undefined;
    // "Time" in the corner is over the names, and "No." may be too.
    case 'signature':
      return each === all[0] && mostly(cells, isWords) ? undefined : 'skip';
    case 'number':
      return mostly(cells, isWords) ? undefined : 'number';
    // "1.1, 1.2, 2.1" under "Section" number the checks.
    case 'section':
      if (
        mostly(cells, isRowNumber) &&
        new Set(cells).size * 2 > cells.length &&
        cells.some((cell) => /\d\.\d/.test(cell))
      )
        return 'number';
      return has(all, meaning) ? undefined : meaning;
    // Before the checks, it is a part of the machine.
    case 'part':
      return isBefore('check') ? undefined : 'part';
    case 'result':
      if (mostly(cells, isLimit)) return undefined;
      // Before the standard, it says in what state the machine is to be checked.
      return isBefore('standard') && mostly(cells, (cell) => !isNumber(cell))
        ? 'remarks'
        : 'result';
    default: {
      const isFact =
        meaning !== 'equipmentCode' && MACHINE_COLUMNS.some((fact) => fact === meaning);
      return isFact || (has(all, meaning) && !REPEATABLE.includes(meaning)) ? undefined : meaning;
    }
  }
}

function scheduleRoleOf({ title }: Candidate): FieldRole | undefined {
  return scheduleTitleOf(title.replace(/[(（].*/s, ''));
}

/** "Start" and "Window" are a schedule's only beside a column that says how often. */
function markSchedule(all: Candidate[], body: Line[]): void {
  const open = all.filter(isOpen);
  const [name = -1, frequency = -1] = ['check', 'frequency'].map(
    (wanted) => all.findLast(({ role }) => role === wanted)?.index,
  );
  const frequencies = body
    .filter(({ cells }) => cells[name])
    .map(({ cells }) => cells[frequency] ?? '');
  const isScheduled =
    has(all, 'repeats') ||
    open.some((each) => scheduleRoleOf(each) === 'repeats') ||
    useOfFrequency(frequencies) === 'schedule';
  if (isScheduled) for (const each of open) each.role = scheduleRoleOf(each);
}
