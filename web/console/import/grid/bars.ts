import { columnName } from '../../../../shared/import/mapping/areas.ts';
import type { Block, FieldRole, LineRole } from '../../../../shared/import/mapping/mapping.ts';
import { roleOfLine } from '../../../../shared/import/mapping/mapping.ts';
import {
  type Correction,
  fieldAreas,
  type Place,
  selectedFields,
  selectedLines,
} from '../../../../shared/import/pointing/correct.ts';
import type { Area } from '../../../../shared/import/sheet.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../../shared/words/languages.ts';
import type { Words } from '../../../../shared/words/words.ts';
import type { Bar, Choice } from './role-bar.tsx';
import {
  COMMON_FIELDS,
  COMMON_LINES,
  fieldName,
  fieldTint,
  lineName,
  lineTint,
  RARE_FIELDS,
  RARE_LINES,
} from './roles.ts';
import type { Selection } from './selection.ts';

const TYPED_KEY = 'V';

type Side = 'rows' | 'columns';

/** "Row 4", "Columns B–D, F" */
export function sideName(t: Words, side: Side, areas: Area[]): string {
  const name = side === 'rows' ? (row: number) => `${row + 1}` : columnName;
  const spans = areas
    .map((a): [number, number] => (side === 'rows' ? [a.top, a.bottom] : [a.left, a.right]))
    .sort(([a], [b]) => a - b);
  const names = new Set(spans.map(([a, b]) => (a === b ? name(a) : `${name(a)}–${name(b)}`)));
  const count = names.size > 1 || spans.some(([first, last]) => first < last) ? 2 : 1;
  return t(`import.selected.${side}`, { count, names: t.list([...names]) });
}

interface Selected {
  place: Place;
  whole: Selection['whole'];
  blocks: Block[];
  say(correction: Correction, name: string): void;
  /** Asks for a unit and limits. */
  askTyped(): void;
}

/**
 * What can be said of the selected rows, and of the selected columns. One cell is in a row and in a
 * column, so it takes one click to select either.
 */
export function barsOf(t: Words, { place, whole, blocks, say, askTyped }: Selected): [Bar, Bar] {
  const runs = blocks[0]?.runs ?? 'down';
  const [lineSide, fieldSide]: [Side, Side] =
    runs === 'down' ? ['rows', 'columns'] : ['columns', 'rows'];
  const lineRoles = new Set(
    blocks.flatMap((block) => selectedLines(block, place).map((at) => roleOfLine(block, at))),
  );
  const fields = blocks.flatMap((block) =>
    selectedFields(block, place).map((at) => ({ block, at })),
  );
  const fieldRoles = new Set(fields.map(({ block, at }) => block.fields[at]));
  const isSecond = fields.some(({ block, at }) => block.second?.fields.includes(at));

  const choice = (name: string, correction: Correction): Choice => ({
    name,
    choose: () => say(correction, name),
  });
  const line = (role: LineRole, key?: string): Choice => ({
    ...choice(lineName(t, role, runs), { type: 'lines', role }),
    isChosen: lineRoles.size === 1 && lineRoles.has(role),
    tint: lineTint(role),
    key,
  });
  const field = (role: FieldRole, key?: string): Choice => ({
    ...choice(fieldName(t, role), { type: 'fields', role }),
    isChosen: fieldRoles.size === 1 && fieldRoles.has(role),
    tint: fieldTint(role),
    key,
  });
  const languages = [
    ...LANGUAGES.map((language) =>
      choice(LANGUAGE_NAMES[language], { type: 'language', language }),
    ),
    ...(isSecond ? [choice(t('import.notSecond'), { type: 'language', language: undefined })] : []),
  ];
  // Names that lie the other way turn the table.
  const turning: Choice = {
    ...choice(t('import.field.check'), {
      type: 'fields',
      role: 'check',
      runs: runs === 'down' ? 'across' : 'down',
    }),
    key: COMMON_FIELDS.check,
    tint: fieldTint('check'),
  };

  const bar = (side: Side, common: Choice[], groups: Bar['rare']['groups']): Bar => {
    const isOff = whole !== undefined && whole !== side;
    const areas = side === fieldSide ? fieldAreas(place) : place.areas;
    const label = isOff ? t(`import.side.${side}`) : sideName(t, side, areas);
    return { label, isOff, common, rare: { label: t('import.otherRole'), groups } };
  };
  const lines = bar(
    lineSide,
    [
      ...Object.entries(COMMON_LINES).map(([role, key]) => line(role as LineRole, key)),
      { name: t('import.typed'), key: TYPED_KEY, choose: askTyped },
      ...(whole === lineSide ? [turning] : []),
    ],
    [['', RARE_LINES.map((role) => line(role))]],
  );
  const across = bar(
    fieldSide,
    Object.entries(COMMON_FIELDS).map(([role, key]) => field(role as FieldRole, key)),
    [
      ['', RARE_FIELDS.map((role) => field(role))],
      [t('import.translation'), languages],
    ],
  );
  return runs === 'down' ? [lines, across] : [across, lines];
}

/** The choice that a key stands for. Where both bars have it, it is said of the rows. */
export function choiceOfKey(bars: Bar[], key: string): Choice | undefined {
  return bars.flatMap(({ isOff, common }) => (isOff ? [] : common)).find((c) => c.key === key);
}
