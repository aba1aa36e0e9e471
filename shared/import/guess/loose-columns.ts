import { plain } from '../../checks/plain.ts';
import { columnOf } from '../columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import type { Line } from '../mapping/lines.ts';
import type { FieldRole } from '../mapping/mapping.ts';
import { filled, folded, vocabulary, wordKey } from '../sheet.ts';
import type { Candidate } from './candidates.ts';

// Some headers mean a column in one sheet and not in another: "High alarm" can be a check, and "Code"
// a check's own number. They count only in a table that lacks the column, and whose cells bear them out.

type Columns = Partial<Record<string, number>>;

const wordOf = vocabulary({
  equipmentCode:
    'code|tag no|tag nr|tag number|tag #|tag id|plant no|plant number|plant id|plant code|plant ref|asset ref|asset #|equipment ref|equipment #|equip no|equip id|machine no|machine number|kks|código|cód|nº de equipo|número de equipo|编码|代码|设备号|设备位号|Kennzeichen|Anlagenkennzeichen',
  formula: 'calc|calcs|calculated|calculated from|derived from|cálculo|计算|计算方法|Berechnung',
  criticalInstruction:
    'if dangerous|if danger|if in danger|when dangerous|danger action|action if dangerous|action if critical|emergency action|in an emergency|if in alarm|on alarm|alarm action|alarm response|action on alarm|if tripped|on trip|trip action|si es crítico|si es peligroso|si hay peligro|en caso de peligro|en caso de alarma|acción de emergencia|应急措施|应急处置|紧急处置|紧急措施|报警处置|危险时|bei Gefahr|Notfallmaßnahme',
  callNumber:
    'emergency number|emergency phone|contact number|call out number|tel|teléfono|teléfono de emergencia|电话|应急电话|紧急电话|Telefon|Notruf',
});

export function mayHoldCodes(title: string): boolean {
  return wordOf(title) === 'equipmentCode';
}

export function holdsCodes(title: string): boolean {
  return mayHoldCodes(title) || MACHINE_COLUMNS.some((column) => column === columnOf(title));
}

/** The gravest first: of a trip and an alarm on one side, the trip is the critical limit. */
const DANGERS = [
  /danger(?:ous)?|critical|crit|trip|shutdown|cut-?out|emergency|peligro|critic[oa]|disparo|paro|危险|危急|跳闸|跳机|停机|[联连]锁|gefahr|kritisch|abschaltung/,
  /alarma?|action|accion|报警|告警/,
];
const DOUBLED = {
  criticalMin: /^(?:ll|lo-?lo|low-?low|bajo-?bajo|muybaj[oa]|低低|下下)$/,
  criticalMax: /^(?:hh|hi-?hi|high-?high|alto-?alto|muyalt[oa]|高高|上上)$/,
};
const SINGLE = {
  criticalMin:
    /^(?:l|lo|low|lower|min|minimum|below|under|baj[oa]|inferior|minim[oa]|低|下|unten)$/,
  criticalMax: /^(?:h|hi|high|upper|max|maximum|above|over|alt[oa]|superior|maxim[oa]|高|上|oben)$/,
};
const FILLER =
  /\b(?:l[ií]mites?|limits?|level|set ?point|point|value|nivel|de|por|if|at)\b|[限值()[\]/:_-]/gi;

/** "Danger low", "HH", "Upper action limit (bar)" or 高报警值. A lower rank is graver. */
export function criticalLimitOf(title: string): { column: FieldRole; rank: number } | undefined {
  for (const text of [plain(title), plain(title).replace(/[([][^()[\]]*[)\]]$/, '')]) {
    const key = wordKey(text.replace(FILLER, ''));
    const rank = DANGERS.findIndex((danger) => danger.test(key));
    const side = key.replace(DANGERS[rank] ?? '', '');
    for (const column of ['criticalMin', 'criticalMax'] as const) {
      if (DOUBLED[column].test(side)) return { column, rank: 0 };
      if (rank >= 0 && SINGLE[column].test(side)) return { column, rank };
    }
  }
  return undefined;
}

/** A machine has one code for all its checks. A code for each check is the check's own. */
function areMachineCodes(index: number, columns: Columns, body: Line[]): boolean {
  if (columns.check === undefined && columns.detail === undefined) return false;
  const codes = filled(body.map(({ cells }) => cells[index]));
  if (columns.equipment === undefined && new Set(codes).size < codes.length) return true;
  const codeOf = new Map<string, string>();
  let [section, name] = ['', ''];
  for (const { cells } of body) {
    section = cells[columns.section ?? -1] || section;
    name = cells[columns.equipment ?? -1] || name;
    const [machine, code] = [folded(`${section}|${name}`), folded(cells[index] ?? '')];
    if (!code) continue;
    if ((codeOf.get(machine) ?? code) !== code) return false;
    codeOf.set(machine, code);
  }
  return codes.length > 0;
}

function isBorneOut(column: FieldRole, index: number, columns: Columns, body: Line[]): boolean {
  if (column === 'equipmentCode') return areMachineCodes(index, columns, body);
  const cells = filled(body.map((row) => row.cells[index]));
  if (column === 'criticalInstruction') return cells.length > 0;
  const sign = column === 'formula' ? /.[-−–+*×/÷(]|[[【]/ : /[\d[【]/;
  return cells.some((cell) => sign.test(plain(cell)));
}

/** Which of a table's unknown columns are known ones under another name. */
export function looseColumns(
  unknown: Candidate[],
  all: Candidate[],
  body: Line[],
): Map<number, FieldRole> {
  const columns: Columns = Object.fromEntries(
    all.map((each) => [each.role ?? each.meaning, each.index]),
  );
  const candidates = unknown.flatMap(({ index, title }) => {
    const column = wordOf(title);
    const meant = column ? { column, rank: 0 } : criticalLimitOf(title);
    return meant ? { ...meant, index } : [];
  });
  const found = new Map<number, FieldRole>();
  for (const { column, index } of candidates.sort((a, b) => a.rank - b.rank)) {
    if (columns[column] !== undefined || !isBorneOut(column, index, columns, body)) continue;
    found.set(index, column);
    columns[column] = index;
  }
  return found;
}
