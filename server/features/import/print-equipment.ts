import type { Review } from '../../../shared/import/equipment/api.ts';
import type { Join } from '../../../shared/import/equipment/joins.ts';
import type { RowFault } from '../../../shared/import/equipment/register-table.ts';
import type { Machine } from '../../../shared/import/equipment/row.ts';
import { filled } from '../../../shared/import/texts.ts';

export const ROW_FAULTS: Record<RowFault['code'], (text: string) => string> = {
  'spoiled-code': (text) =>
    `"${text}" looks like a code that a spreadsheet took for a number or a date, and was left out. Format the column as Text and type it again.`,
  'too-much': (text) =>
    `"${text}" was left out. A code holds 60 characters, a type 100 and a name 300, and a machine has at most 20 tags and 20 documents.`,
  unnamed: (text) => `"${text}" has neither a code nor a name.`,
  repeated: (text) => `An earlier row is about "${text}" too. In a copied row, clear the Id.`,
};

export function faultLine({ source, code, text }: RowFault): string {
  return `${filled([source.sheet, `row ${source.row}`]).join(' ')}: ${ROW_FAULTS[code](text)}`;
}

export function machineLine({
  code,
  name,
  type,
  place,
  tags,
  documents,
}: Partial<Machine>): string {
  const facts = [
    name,
    type,
    place && `in ${place.join(' > ')}`,
    tags && `tags ${tags.join(', ')}`,
    documents && `documents ${documents.join('; ')}`,
  ];
  return `  ${filled([code, ...facts]).join(' · ')}`;
}

const WHY_APART: Partial<Record<Join['how'], (join: Join) => string>> = {
  kind: ({ own, other }) => `it is a ${own.kind} here and a ${other.kind} there`,
  unit: ({ own, other }) => `its unit is "${own.unit}" here and "${other.unit}" there`,
  twin: () => 'one of the two checklists has it twice',
  parts: () => 'its code or label has changed',
};

export function reviewLines({ joins, changes }: Review): string[] {
  const shared = joins.filter(({ how }) => !WHY_APART[how]);
  const count = new Set(shared.map(({ checkId }) => checkId)).size;
  return filled([
    count > 0 ? `Checks that share a point with other checklists: ${count}.` : undefined,
    ...joins.map((join) => {
      const why = WHY_APART[join.how]?.(join);
      const check = `${join.equipment} · ${join.name}`;
      return why && `${check} shares no point with "${join.other.checklist}": ${why}.`;
    }),
    ...changes.map(
      ({ label, resembles }) => resembles && `${label} is new, and is not ${resembles}.`,
    ),
  ]);
}
