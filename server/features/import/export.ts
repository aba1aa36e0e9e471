import writeXlsxFile from 'write-excel-file/node';
import { type ChecklistContent, checksOf } from '../../../shared/checklists/checklist.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { factsOf, type Machine } from '../../../shared/import/equipment/row.ts';
import { csvHeader, csvText, xlsxText } from '../../platform/spreadsheet.ts';

/** What the register says today of the machines that a checklist names, under its codes for them. */
export function machinesOf(register: Register, content: ChecklistContent): Machine[] {
  const codes = new Set(checksOf(content).flatMap(({ equipmentCode }) => equipmentCode ?? []));
  return [...codes].map((code) => {
    const entry = register.withCode(code);
    return { ...(entry && factsOf(register, entry)), code };
  });
}

export function toCsv([names = [], ...rows]: string[][]): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${csvHeader(names)}${csvText(rows)}\r\n`);
}

/** Cells are formatted as text, so that Excel turns no "1/2" into a date when it is edited. */
export async function toXlsx(table: string[][]): Promise<Uint8Array<ArrayBuffer>> {
  const holdsCodes = table[0]?.map((title) => /code$|tags$/i.test(title)) ?? [];
  const rows = table.map((cells, at) =>
    cells.map((value, column) =>
      // A blank one too, if a code may be typed in it.
      value === '' && !holdsCodes[column]
        ? null
        : {
            value: xlsxText(value),
            type: String,
            format: '@',
            fontWeight: at === 0 ? ('bold' as const) : undefined,
          },
    ),
  );
  const columns = table[0]?.map((_, index) => ({ width: index < 2 ? 40 : 16 }));
  return new Uint8Array(await writeXlsxFile(rows, { columns, stickyRowsCount: 1 }).toBuffer());
}
