import writeXlsxFile from 'write-excel-file/node';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { toTable } from '../../../shared/import/to-table.ts';
import { csvHeader, csvText, xlsxText } from '../../platform/spreadsheet.ts';

export function exportCsv(content: ChecklistContent): Uint8Array<ArrayBuffer> {
  const [names = [], ...rows] = toTable(content);
  return new TextEncoder().encode(`${csvHeader(names)}${csvText(rows)}\r\n`);
}

/** Cells are formatted as text, so that Excel turns no "1/2" into a date when it is edited. */
export async function exportXlsx(content: ChecklistContent): Promise<Uint8Array<ArrayBuffer>> {
  const table = toTable(content);
  const rows = table.map((cells, at) =>
    cells.map((value) =>
      value === ''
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
