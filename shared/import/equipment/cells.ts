import * as z from 'zod';
import { oneLine } from '../../checks/plain.ts';
import { readDocuments, writeDocuments } from '../cells/document-cells.ts';
import { filled } from '../texts.ts';
import { FACTS, type Fact, type Machine, machineSchema } from './row.ts';

// How a machine is written in a table's cells, each beside the way it is read back.

export type FactCells = Partial<Record<Fact, string>>;

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const SPOILED = [
  /^(?:\d{1,3}(?:,\d{3}){2,}|\d{1,3}(?:[. ]\d{3}){3,}|\d{7,}[.,]0+)$/,
  /^\d+(?:[.,]\d+)?[eE][+-]\d+$/,
  /^(?:(?:19|20)\d\d-[01]\d-[0-3]\d|\d\d?\/\d\d?\/(?:19|20)\d\d|\d\d?月\d\d?日)$/,
  new RegExp(`^(?:\\d\\d?-${MONTH}(?:-\\d\\d)?|${MONTH}-\\d\\d)$`),
  /^#(?:N\/A|DATE|[A-Z/0]+[!?]|#+)$/,
];

/** What a spreadsheet makes of a code that it takes for a number or a date: 5.01235E+12, 02-Jan. */
export function looksSpoiled(code: string): boolean {
  return SPOILED.some((pattern) => pattern.test(code));
}

/** "NA" can be a code, so the list is shorter than that of other columns. */
export function saysNone(cell: string): boolean {
  return /^(?:[-–—/]+|n\/a|none|无)$/i.test(cell);
}

/** A bare slash is part of a name in "A/C plant" and "Level 1/2". */
const STEPS =
  /[>›＞→\n]|\s\/|\/\s|(?<=\S{3}|\p{Script=Han}{2}|\S{3} \S\S?)\/(?=\p{L}{3}|\p{Script=Han})/u;
const TAGS = /[,;|，；、\n]/;

function jsonList(cell: string): string[] | undefined {
  try {
    return z.array(z.string()).parse(JSON.parse(cell));
  } catch {
    return undefined;
  }
}

function readItems(cell: string, separator: RegExp): string[] {
  return jsonList(cell) ?? filled(cell.split(separator).map(oneLine));
}

/** Joined, or a JSON array where that would not read back the same. */
function writeItems(items: string[] = [], joint: string, separator: RegExp): string {
  const [joined, json] = [items.join(joint), JSON.stringify(items)];
  const isFaithful = JSON.stringify(readItems(joined, separator)) === json;
  return isFaithful && !saysNone(joined) && !items.some(looksSpoiled) ? joined : json;
}

export function writeText(text: string | undefined): string | undefined {
  return text && (saysNone(text) || jsonList(text)) ? JSON.stringify([text]) : text;
}

function readText(cell: string): string {
  return jsonList(cell)?.join(' ') ?? oneLine(cell);
}

export function writeFacts({
  code,
  name,
  type,
  place,
  tags,
  documents,
}: Partial<Machine>): FactCells {
  return {
    code: writeText(code),
    name: writeText(name),
    type: writeText(type),
    place: writeItems(place, ' > ', STEPS),
    tags: writeItems(tags, ', ', TAGS),
    documents: writeDocuments(documents),
  };
}

export interface CellFault {
  code: 'spoiled-code' | 'too-much';
  fact: Fact;
  text: string;
}

/** A cell at fault gives nothing, but for a spoiled code, which the caller may know to be right. */
export function readFacts(cells: FactCells): { facts: Partial<Machine>; faults: CellFault[] } {
  const faults: CellFault[] = [];
  const read = FACTS.flatMap((fact) => {
    const text = cells[fact];
    if (!text || saysNone(text)) return [];
    if (fact === 'documents') {
      const names = readDocuments(text);
      if (!names) faults.push({ code: 'too-much', fact, text });
      return names?.length ? [[fact, names]] : [];
    }
    const isList = fact === 'place' || fact === 'tags';
    const value = isList ? readItems(text, fact === 'place' ? STEPS : TAGS) : readText(text);
    if (!machineSchema.shape[fact].safeParse(value).success) {
      faults.push({ code: 'too-much', fact, text });
      return [];
    }
    const holdsCodes = fact === 'code' || (isList && !jsonList(text));
    const spoiled = holdsCodes && [text, value].flat().find(looksSpoiled);
    if (spoiled) faults.push({ code: 'spoiled-code', fact, text: spoiled });
    return spoiled && isList ? [] : [[fact, value]];
  });
  return { facts: Object.fromEntries(read), faults };
}
