import type { Draft, Question } from '../../../../shared/import/draft/draft.ts';
import { areaAt, filledLines, overlaps } from '../../../../shared/import/mapping/areas.ts';
import type { Block, Mapping } from '../../../../shared/import/mapping/mapping.ts';
import { givesChecks, roleOfLine } from '../../../../shared/import/mapping/mapping.ts';
import { blocksOn } from '../../../../shared/import/pointing/tables.ts';
import type { Area, Sheet } from '../../../../shared/import/sheet.ts';
import type { Words } from '../../../../shared/words/words.ts';
import { fieldName, fieldTint, lineName, lineTint, type Tint } from './roles.ts';

/** What is written on the edge of a row or a column. */
export interface Edge {
  name: string;
  tint: Tint;
}

/** What each part of one sheet was taken for. */
export interface Paint {
  blocks: Block[];
  cell(row: number, column: number, isFilled: boolean): Tint | undefined;
  edge(block: Block, side: 'row' | 'column', index: number): Edge | undefined;
  /** Whether it has lines that would be checks, if anything named them. */
  lacksNames(block: Block): boolean;
}

function hasNames({ fields }: Block): boolean {
  return Object.values(fields).includes('check');
}

export function paintOf(t: Words, sheet: Sheet, mapping: Mapping, draft?: Draft): Paint {
  const blocks = blocksOn(mapping, sheet.name);
  const isOff = mapping.skippedSheets.includes(sheet.name);
  const filled = new Map(
    blocks.map((block) => [block, new Set(filledLines(sheet, block.area, block.runs))]),
  );
  const rows = new Map(sheet.rows.map(({ source, cells }) => [source.row - 1, cells]));
  const unread = new Set(
    draft?.questions
      .flatMap((question): Question[] => question.parts ?? [question])
      .filter(({ code, source }) => code === 'unread-cell' && source.sheet === sheet.name)
      .map(({ source: { row, column = 0 } }) => `${row - 1}:${column - 1}`),
  );

  function cell(row: number, column: number, isFilled: boolean): Tint | undefined {
    if (mapping.isXlsForm) return undefined;
    const block = blockAt(blocks, areaAt(row, column));
    if (!block) return isFilled ? (isOff ? 'left-out' : 'unread') : undefined;
    const [line, field] = block.runs === 'down' ? [row, column] : [column, row];
    if (isFilled && unread.has(`${row}:${column}`)) return 'unread';
    const [lineRole, fieldRole] = [roleOfLine(block, line), block.fields[field]];
    const isOfLine = lineRole === 'list' || (!givesChecks(lineRole) && fieldRole !== 'title');
    const tint = isOfLine ? lineTint(lineRole) : fieldTint(fieldRole);
    // Empty cells are coloured only as far as that shows the table's shape.
    const isShape = tint !== 'unread' && tint !== 'other' && filled.get(block)?.has(line);
    return isFilled || isShape ? tint : undefined;
  }

  const unreadFields = new Map<string, boolean>();
  /** Whether a check has something in a field with no role. Found when its edge is first drawn. */
  function isUnread(block: Block, field: number): boolean {
    const key = `${blocks.indexOf(block)}:${field}`;
    const hasText = (line: number): boolean =>
      Boolean(block.runs === 'down' ? rows.get(line)?.[field] : rows.get(field)?.[line]) &&
      givesChecks(roleOfLine(block, line));
    const found = unreadFields.get(key) ?? [...(filled.get(block) ?? [])].some(hasText);
    unreadFields.set(key, found);
    return found;
  }

  function edge(block: Block, side: 'row' | 'column', index: number): Edge | undefined {
    const lines = filled.get(block);
    const named = (name: string, tint: Tint, isLeftOut: boolean): Edge => ({
      name: isLeftOut ? t('import.leftOut') : name,
      tint,
    });
    if ((side === 'row') === (block.runs === 'down')) {
      const role = roleOfLine(block, index);
      if (!lines?.has(index)) return undefined;
      if (givesChecks(role) && !hasNames(block))
        return { name: t('import.noName'), tint: 'unread' };
      return named(lineName(t, role, block.runs), lineTint(role), role === 'skip');
    }
    const fieldRole = block.fields[index];
    if (!fieldRole)
      return isUnread(block, index) ? { name: t('import.notRead'), tint: 'unread' } : undefined;
    const name = fieldRole === 'check' ? t('import.names') : fieldName(t, fieldRole);
    return named(name, fieldTint(fieldRole), fieldRole === 'skip');
  }

  const lacksNames = (block: Block): boolean =>
    !hasNames(block) &&
    [...(filled.get(block) ?? [])].some((line) => givesChecks(roleOfLine(block, line)));

  return { blocks, cell, edge, lacksNames };
}

export function blockAt(blocks: Block[], area: Area): Block | undefined {
  return blocks.find((block) => overlaps(block.area, area));
}
