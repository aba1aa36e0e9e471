import { crewSchema } from '../../operators/crews.ts';
import type { Column } from '../columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import type { Line } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { useOfFrequency } from '../read/schedules.ts';
import { SCHEDULE_COLUMNS } from '../schedules/cells.ts';
import { secondColumnsIn } from '../second-columns.ts';
import { distinct, vocabulary } from '../sheet.ts';
import { markAnswers, markRounds } from './answer-fields.ts';
import { type Candidate, candidatesOf, has, isOpen } from './candidates.ts';
import { looseColumns } from './loose-columns.ts';
import { chooseNames } from './name-fields.ts';
import { isLimit, isNumber, isWords, mostly } from './shapes.ts';
import { markByCells } from './unknown-fields.ts';

const scheduleTitleOf = vocabulary(SCHEDULE_COLUMNS);
/** Like Frequency, these count only where every check says the same. */
const looseScheduleTitleOf = vocabulary({
  frequency:
    'when|how often|freq|due|cuándo|frecuencia|何时|频率|检查频率|巡检频率|Wann|Häufigkeit',
  crew: 'who|by whom|responsible|assigned to|trade|quién|responsable|负责人|责任人|责任班组|Wer',
});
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
  const loose = looseColumns(all.filter(isOpen), all, body);
  for (const each of all.filter(isOpen)) each.role = loose.get(each.index);
  // Without codes, a machine's type, place and tags have nowhere to go.
  for (const each of has(all, 'equipmentCode') ? all.filter(isOpen) : [])
    each.role = MACHINE_COLUMNS.find((fact) => fact === each.meaning && !has(all, fact));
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

function markSchedule(all: Candidate[], body: Line[]): void {
  const name = all.findLast(({ role }) => role === 'check')?.index ?? -1;
  const useOf = (each?: Candidate): string | undefined =>
    each &&
    useOfFrequency(
      body.filter(({ cells }) => cells[name]).map(({ cells }) => cells[each.index] ?? ''),
    );
  const titled = ({ title }: Candidate): FieldRole | undefined =>
    scheduleTitleOf(title.replace(/[(（].*/s, ''));
  const open = all.filter(isOpen);
  const [when, who] = ['frequency', 'crew'].map((role) =>
    open.find(({ title }) => looseScheduleTitleOf(title) === role),
  );
  const hasOwn = has(all, 'repeats') || open.some((each) => titled(each) === 'repeats');
  if (when && !hasOwn && useOf(when)) when.role = 'frequency';
  if (!hasOwn && useOf(all.find(({ role }) => role === 'frequency')) !== 'schedule') return;
  for (const each of open) each.role ??= titled(each);
  const [crew, another] = distinct(who?.cells ?? []);
  if (who && !another && !has(all, 'crew') && crewSchema.safeParse(crew).success)
    who.role ??= 'crew';
}
