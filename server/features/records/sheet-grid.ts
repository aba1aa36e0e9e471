import type { Words } from '../../../shared/words/words.ts';
import type { SheetLine } from './sheet-lines.ts';
import { heads } from './sheet-parts.ts';
import type { Cell, Sheet } from './workbook.ts';

export interface RoundColumn {
  /** When, who, its state, its version and its sign-off. */
  headings: Cell[];
  /** By the key of a line. */
  cells: Map<string, Cell>;
}

export interface Grid {
  top: Cell[][];
  checks: SheetLine[];
  rounds: RoundColumn[];
  roundsRun: 'across' | 'down';
}

/** Rounds against checks. As on paper, who walked each round comes after its last check. */
export function gridSheet(name: string, { top, checks, rounds, roundsRun }: Grid, t: Words): Sheet {
  const checkNames = heads([
    t('term.section'),
    t('term.check'),
    t('term.unit'),
    t('column.limits'),
  ]);
  const roundNames = heads([
    t('column.round'),
    t('column.who'),
    t('term.state'),
    t('term.version'),
    t('column.signOff'),
  ]);
  const across = roundsRun === 'across';
  const rows: Cell[][] = across
    ? [
        [...checkNames, ...rounds.map(({ headings }) => headings[0] ?? null)],
        ...checks.map(({ key, headings }) => [
          ...headings,
          ...rounds.map(({ cells }) => cells.get(key) ?? null),
        ]),
        ...[1, 2, 3, 4].map((line) => [
          ...[roundNames[line] ?? null, ...heads(['', '', ''])],
          ...rounds.map(({ headings }) => headings[line] ?? null),
        ]),
      ]
    : [
        ...checkNames.map((name, line) => [
          name,
          ...heads(checks.map(({ headings }) => headings[line] ?? '')),
          ...(line === 1 ? roundNames.slice(1) : heads(['', '', '', ''])),
        ]),
        ...rounds.map(({ headings: [when = null, ...rest], cells }) => [
          when,
          ...checks.map(({ key }) => cells.get(key) ?? null),
          ...rest,
        ]),
      ];
  return {
    name,
    rows: [...top, ...rows],
    widths: (rows[0] ?? []).map((_, index) => (across ? ([24, 34, 10][index] ?? 18) : 22)),
    frozen: across ? [top.length + 1, 4] : [top.length + 4, 1],
  };
}
