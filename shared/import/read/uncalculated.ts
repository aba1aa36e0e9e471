import { measureOf } from '../../checklists/value.ts';
import type { Doubt, DraftCheck, Way } from '../draft/draft.ts';
import type { Line } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { filled } from '../texts.ts';

// A program that writes a workbook often saves its formulas without their results.

const NORMAL: FieldRole[] = ['min', 'max', 'standard'];
const CRITICAL: FieldRole[] = ['criticalMin', 'criticalMax'];
const SHOWN: FieldRole[] = ['section', 'equipment', 'check', 'part', 'unit', 'instructions'];

function uncalculatedIn(block: Block, line: Line, roles: FieldRole[]): number[] {
  return (line.uncalculated ?? []).filter((at) => roles.some((role) => role === block.fields[at]));
}

export function lacksLimit(block: Block, line: Line): boolean {
  return uncalculatedIn(block, line, [...NORMAL, ...CRITICAL]).length > 0;
}

/** A line's cells without the limits that have no value, so that no figure is read out of a formula. */
export function withoutUncalculated(block: Block, line: Line, cells: string[]): string[] {
  const fields = uncalculatedIn(block, line, [...NORMAL, ...CRITICAL]);
  return cells.map((cell, at) => (fields.includes(at) ? '' : cell));
}

export function doubtUncalculated(block: Block, line: Line, checks: DraftCheck[]): Doubt[] {
  const { normal = {}, critical = {}, unit } = checks.map(measureOf).find(Boolean) ?? {};
  const doubt = (roles: FieldRole[], ways: Way[]): Doubt[] => {
    const text = filled(uncalculatedIn(block, line, roles).map((at) => line.cells[at])).join(' | ');
    return text ? [{ code: 'no-value', text, ways }] : [];
  };
  return [
    ...doubt(NORMAL, [{ name: 'own-limits', normal, unit }]),
    ...doubt(CRITICAL, [{ name: 'own-limits', normal: critical, unit, isCritical: true }]),
    ...doubt(SHOWN, []),
  ];
}
