import type { Check } from '../checklists/checklist.ts';
import type { CheckKind } from '../checks/kinds.ts';
import type { Range } from '../checks/range.ts';
import { doubtFractions, readBounds } from './bounds.ts';
import type { Doubt, Way } from './draft.ts';
import { type Limit, limitDoubt } from './limit-ranges.ts';
import { isOnlyLimit, readLimit } from './limits.ts';
import {
  isBarePrompt,
  meansAnyAnswer,
  type Prompt,
  readPrompt,
  splitOptions,
  statesAround,
} from './prompts.ts';
import { distinct, filled, folded } from './sheet.ts';
import { namesQuantity, unitInLabel, unitOf } from './units.ts';

/** A calculated check is read as a reading, and gets its formula afterwards. */
export type ReadKind = Exclude<CheckKind, 'calculated'>;

/** Everything that a sheet says about one check, whatever its layout. */
export interface Item {
  label: string;
  part?: string;
  /** What the sheet says outright, in a column for it. */
  kind?: ReadKind;
  unit?: string;
  min?: string;
  max?: string;
  /** It has limits besides the normal ones, so it is a reading. */
  hasOtherLimits?: boolean;
  options?: string[];
  expected?: string;
  /** A limit, an expected state, or what to look for. */
  standard?: string;
  instructions?: string;
  prompt?: Prompt;
  /** The kind when nothing tells; otherwise a status check. */
  usualKind?: ReadKind;
  pointMayGroup?: boolean;
}

type WithoutId<Each> = Each extends unknown ? Omit<Each, 'id'> & { id?: string } : never;
export type NewCheck = WithoutId<Check>;

export interface ReadCheck {
  check: NewCheck;
  doubts: Doubt[];
}

export function kindDoubt(text: string, drafted: CheckKind): Doubt {
  const others = (['status', 'reading', 'text'] as const).filter((kind) => kind !== drafted);
  return { code: 'unclear-kind', text, ways: others.map((kind) => ({ name: 'as-kind', kind })) };
}

export function readCheck(item: Item): ReadCheck {
  const { label, part, prompt } = item;
  const stated = readPrompt(item.standard ?? '') ?? readPrompt(item.expected ?? '');
  const isBareState = stated !== undefined && stated.kind !== 'reading' && !stated.part;
  const unit =
    item.unit ??
    (prompt?.kind === 'reading' ? prompt.unit : undefined) ??
    unitInLabel(part ?? '') ??
    unitInLabel(label) ??
    unitOf(item.standard ?? '');
  const limit = limitOf(item, unit);
  const kind =
    item.kind ?? inferKind(item, { unit, limit, stated: isBareState ? stated : undefined });
  const isUsedUp = (text: string): boolean =>
    kind === 'reading'
      ? Boolean(limit?.normal && isOnlyLimit(text)) || (unitOf(text) === unit && unit !== undefined)
      : isBareState;
  const standards = filled([item.standard, kind === 'choice' ? undefined : item.expected]);
  const notes = [...standards.filter((text) => !isUsedUp(text)), item.instructions];
  const base = { label, part, instructions: distinct(filled(notes)).join('\n') || undefined };

  if (kind === 'reading') {
    const check = { ...base, kind, unit: unit ?? limit?.unit, normal: limit?.normal };
    return { check, doubts: limit?.doubt ? [limit.doubt] : [] };
  }
  const unused = filled([item.min, item.max, kind === 'choice' ? '' : item.options?.join('/')]);
  const isSaidByKind = kind === 'status' && !item.min && !item.max;
  const doubts: Doubt[] =
    unused.length === 0 || isSaidByKind
      ? []
      : [{ code: 'unread-cell', text: unused.join(', '), ways: [] }];
  if (kind !== 'choice') return { check: { ...base, kind }, doubts };

  const { options, expected, isSettled } = choiceOf(item, stated);
  if (options.length < 2 || options.length > 30 || options.some((option) => option.length > 100)) {
    return {
      check: { ...base, kind: 'text' },
      doubts: [kindDoubt(options.join('/') || 'choice', 'text')],
    };
  }
  if (!isSettled) {
    const ways = options.map((option): Way => ({ name: 'expect', option }));
    doubts.push({ code: 'no-expected', text: options.join('/'), ways });
  }
  return { check: { ...base, kind, options, expected }, doubts };
}

function inferKind(item: Item, clues: { unit?: string; limit?: Limit; stated?: Prompt }): ReadKind {
  const { prompt, label, standard } = item;
  if (item.options)
    return readPrompt(item.options.join('/'))?.kind === 'status' ? 'status' : 'choice';
  if (item.unit || item.min || item.max || item.hasOtherLimits) return 'reading';
  const limitCell = standard ?? item.expected;
  const inCell = limitCell && readLimit(limitCell, { isLimitCell: true });
  // A column of limits outranks a tick box printed down the whole sheet.
  if (inCell && (inCell.normal || inCell.unit || namesQuantity(label) || limitCell.length <= 16))
    return 'reading';
  if (clues.stated?.kind === 'choice') return 'choice';
  if (prompt) return prompt.kind;
  if (clues.stated) return clues.stated.kind;
  if (/^(take a )?(photo|picture)(graph)?\b(?! ?(cell|eye|sensor))|拍照/i.test(label))
    return 'photo';
  if (/^describe\b|^描述/i.test(label)) return 'text';
  if (asksYesOrNo(label)) return 'status';
  if (standard && isBarePrompt(standard)) return 'reading';
  if (clues.unit || clues.limit?.normal || clues.limit?.doubt?.code === 'min-above-max')
    return 'reading';
  if (clues.limit && (clues.limit.unit || clues.limit.doubt?.code !== 'lone-number'))
    return 'reading';
  if (!standard && namesQuantity(item.part ?? label)) return 'reading';
  return item.usualKind ?? 'status';
}

function asksYesOrNo(label: string): boolean {
  return /[?？]$|是否|有无/.test(label) && !/^¿?(what|how|cu[aá][ln]|qué)|多少/i.test(label);
}

/** Columns outrank the label, but where both give a limit they must agree. */
function limitOf(item: Item, unit: string | undefined): Limit | undefined {
  const isHumidity = /humidity|湿度|feuchte/i.test(item.label);
  const context = {
    unit: unit ?? (isHumidity ? '%' : undefined),
    pointMayGroup: item.pointMayGroup,
  };
  const bounds = readBounds(item.min, item.max, context);
  const mayBeFractions = bounds?.normal && !bounds.unit && context.unit?.startsWith('%');
  const [first, ...others] = [
    mayBeFractions
      ? doubtFractions(bounds.normal, filled([item.min, item.max]).join(' – '))
      : undefined,
    bounds,
    ...filled([item.standard, item.expected]).map((text) =>
      readLimit(text, { ...context, isLimitCell: true }),
    ),
    ...filled([item.part, item.label]).map((text) => readLimit(text, context)),
  ].filter((limit) => limit !== undefined);
  const normal = first?.normal;
  if (!normal) return first;
  const differs = (other: Range): boolean =>
    (['min', 'max'] as const).some(
      (side) => other[side] !== undefined && other[side] !== normal[side],
    );
  const ranges = others.flatMap((other) => other.normal ?? []);
  const rival = ranges.find(differs);
  if (!rival)
    return { normal: Object.assign({}, ...ranges, normal), unit: first.unit ?? others[0]?.unit };
  const quote = filled([item.label, item.standard, item.min, item.max]).join(' | ');
  return limitDoubt('unclear-limit', quote, [
    { name: 'as-read', normal },
    { name: 'or-as-read', normal: rival },
  ]);
}

function choiceOf(
  item: Item,
  stated: Prompt | undefined,
): { options: string[]; expected: string[]; isSettled: boolean } {
  const printed = [item.prompt, stated].find((prompt) => prompt?.kind === 'choice');
  const options =
    item.options ??
    printed?.options ??
    statesAround(item.expected ?? '') ??
    splitOptions(item.expected ?? '');
  const wanted = item.expected ?? item.standard;
  if (wanted !== undefined) {
    const optionOf = (name: string): string[] =>
      options.filter((option) => folded(option) === folded(name));
    const names = optionOf(wanted).length > 0 ? [wanted] : splitOptions(wanted);
    const expected = names.flatMap(optionOf);
    const isListOfAll = item.expected === undefined && expected.length === options.length;
    if (expected.length === names.length && !isListOfAll)
      return { options, expected, isSettled: true };
    if (item.expected !== undefined)
      return { options, expected: [], isSettled: meansAnyAnswer(wanted) };
  }
  const expected = item.options ? [] : (printed?.expected ?? []);
  return { options, expected, isSettled: expected.length > 0 };
}
