import type { Check } from '../../checklists/checklist.ts';
import type { CheckKind } from '../../checks/kinds.ts';
import type { Doubt, Way } from '../draft/draft.ts';
import { distinct, filled, wordKey } from '../texts.ts';
import { type LimitCells, limitsOf } from './item-limits.ts';
import { type Limit, limitDoubt, offered } from './limit-ranges.ts';
import { isOnlyLimit } from './limits.ts';
import {
  isBarePrompt,
  meansAnyAnswer,
  type Prompt,
  readPrompt,
  splitOptions,
  statesAround,
} from './prompts.ts';
import { unreadDoubts } from './table-cells.ts';
import { hasQuantity, namesQuantity, unitInLabel, unitOf } from './units.ts';

/** A calculated check is read as a reading, and gets its formula afterwards. */
export type ReadKind = Exclude<CheckKind, 'calculated'>;

/** Everything that a sheet says about one check, whatever its layout. */
export interface Item extends LimitCells {
  /** What the sheet says outright, in a column for it. */
  kind?: ReadKind;
  unit?: string;
  /** It has limits besides the normal ones, so it is a reading. */
  hasOtherLimits?: boolean;
  options?: string[];
  instructions?: string;
  prompt?: Prompt;
  /** The kind when nothing tells; otherwise a status check. */
  usualKind?: ReadKind;
}

type WithoutId<Each> = Each extends unknown ? Omit<Each, 'id'> & { id?: string } : never;
export type NewCheck = WithoutId<Check>;

export interface ReadCheck {
  check: NewCheck;
  doubts: Doubt[];
}

export function kindDoubt(text: string, drafted: CheckKind): Doubt {
  const others = (['status', 'reading', 'text', 'photo'] as const).filter(
    (kind) => kind !== drafted,
  );
  const ways: Way[] = [
    ...others.map((kind) => ({ name: 'as-kind' as const, kind })),
    { name: 'own-choice', options: [], expected: [] },
    { name: 'own-limits', normal: {} },
  ];
  return { code: 'unclear-kind', text, ways };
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
  const { limit, inCell, second } = limitsOf(item, unit);
  const kind =
    item.kind ?? inferKind(item, { unit, limit, inCell, stated: isBareState ? stated : undefined });
  // "Closed" is not kept as an option of what is said to be a status.
  const isOverruled = item.kind && kind !== 'choice' && kind !== stated?.kind;
  const isUsedUp = (text: string): boolean =>
    kind === 'reading'
      ? Boolean(limit?.normal && isOnlyLimit(text)) || (unitOf(text) === unit && unit !== undefined)
      : !isOverruled && (isBareState || namesOptions(text, item.options));
  const standards = filled([item.standard, kind === 'choice' ? undefined : item.expected]);
  const notes = [...standards.filter((text) => !isUsedUp(text)), item.instructions];
  const base = { label, part, instructions: distinct(filled(notes)).join('\n') || undefined };

  if (kind === 'reading') {
    const check = { ...base, kind, unit: unit ?? limit?.unit, normal: limit?.normal };
    // Only a doubtful figure made it a reading, so it may be none.
    const mayBeStatus = !item.kind && !unit && !item.min && !item.max && prompt?.kind !== 'reading';
    const more: Way[] = mayBeStatus ? [{ name: 'as-kind', kind: 'status' }] : [];
    const options = splitOptions(item.standard ?? '');
    // "1/2" may be which of two pumps is running.
    if (mayBeStatus && options.length > 1) more.push({ name: 'own-choice', options, expected: [] });
    const doubts = [limit?.doubt, second].flatMap((doubt) =>
      doubt ? inUnit(doubt, check.unit, more) : [],
    );
    return { check, doubts };
  }
  const isListUsed = kind === 'choice' || (kind === 'status' && !item.min && !item.max);
  const doubts = unreadDoubts(
    filled([item.min, item.max, isListUsed ? '' : item.options?.join('/')]),
  );
  // The figures stay in the instructions, for the operator to judge, unless she makes it a reading.
  if (!item.kind && inCell && hasFigures(item)) {
    const { doubt } = inCell.doubt
      ? inCell
      : limitDoubt('unclear-limit', item.standard ?? item.expected ?? '', offered([inCell.normal]));
    if (doubt) doubts.push(inUnit(doubt, inCell.unit ?? unit));
  }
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
    if (options.length > 2) ways.push({ name: 'own-choice', options, expected: [] });
    doubts.push({ code: 'no-expected', text: options.join('/'), ways });
  }
  return { check: { ...base, kind, options, expected }, doubts };
}

/** The doubt, with the unit that its limits will be in. */
function inUnit(doubt: Doubt, unit: string | undefined, more: Way[] = []): Doubt {
  const ways = doubt.ways.map((way) =>
    unit && ('normal' in way || 'critical' in way) ? { unit, ...way } : way,
  );
  return { ...doubt, ways: [...ways, ...more] };
}

function namesOptions(text: string, options: string[] = []): boolean {
  return options.length > 0 && splitOptions(text).every((name) => optionNamed(options, name));
}

/** The option with this name, or else the only one that is short or long for it: "N" and "No". */
function optionNamed(options: string[], name: string): string | undefined {
  const key = wordKey(name);
  const abbreviates = (short: string, long: string): boolean =>
    /^\p{Lu}{1,3}$/u.test(short) &&
    (options.length === 2 ? /^\p{L}{2,}$/u : /^\p{L}{4,}$/u).test(wordKey(long)) &&
    wordKey(long).startsWith(wordKey(short)) &&
    !/^(?:NO|ON|OFF|OK)$/.test(short);
  const [short, other] = options.filter(
    (option) => abbreviates(option, name) || abbreviates(name, option),
  );
  return options.find((option) => wordKey(option) === key) ?? (other ? undefined : short);
}

/** "1/2" beside the options 1 and 2 has none. */
function hasFigures({ standard, expected, options }: Item): boolean {
  return filled([standard, expected]).some(
    (text) => /\p{N}/u.test(text) && !namesOptions(text, options),
  );
}

interface Clues {
  unit?: string;
  limit?: Limit;
  inCell?: Limit;
  stated?: Prompt;
}

function inferKind(item: Item, clues: Clues): ReadKind {
  const { prompt, label, standard } = item;
  if (item.options)
    return readPrompt(item.options.join('/'))?.kind === 'status' ? 'status' : 'choice';
  if (item.unit || item.min || item.max || item.hasOtherLimits) return 'reading';
  const { inCell } = clues;
  const stated = standard ?? item.expected ?? '';
  // A doubtful figure in a long sentence is more often part of an instruction than a limit.
  const isShort = hasFigures(item) && stated.length <= (inCell?.unit ? 40 : 16);
  const isMeasured = namesQuantity(label) || (inCell?.unit && hasQuantity(stated));
  // A column of limits outranks a tick box printed down the whole sheet.
  if (inCell && (inCell.normal || isMeasured || isShort)) return 'reading';
  if (clues.stated?.kind === 'choice') return 'choice';
  if (prompt) return prompt.kind;
  if (clues.stated) return clues.stated.kind;
  if (
    /^(take a |tomar (una )?)?(photo|picture|foto)(graph|graf[ií]a)?\b(?! ?(cell|eye|sensor))|拍照/i.test(
      label,
    )
  )
    return 'photo';
  if (/^describ(e|ir|a)\b|^描述/i.test(label)) return 'text';
  if (asksYesOrNo(label)) return 'status';
  if (standard && isBarePrompt(standard)) return 'reading';
  if (inCell && !clues.unit) return item.usualKind ?? 'status';
  if (clues.unit || clues.limit?.normal || clues.limit?.doubt?.code === 'min-above-max')
    return 'reading';
  const mayBeLimit =
    clues.limit?.doubt?.code !== 'lone-number' && (/\d/.test(label) || hasQuantity(label));
  if (clues.limit && (clues.limit.unit || mayBeLimit)) return 'reading';
  if (!standard && namesQuantity(item.part ?? label)) return 'reading';
  return item.usualKind ?? 'status';
}

function asksYesOrNo(label: string): boolean {
  // "Pressure (bar)?" asks for the number.
  const asksHowMuch =
    /^¿?(what|how|cu[aá][ln]|qué)|多少/i.test(label) ||
    (namesQuantity(label.replace(/[?？]$/, '')) && !/\d|^(are|does|do|has|any)\b|^¿/i.test(label));
  return /[?？؟]$|^¿|是否|有无|有没有/.test(label) && !asksHowMuch;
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
    const names = optionNamed(options, wanted) ? [wanted] : splitOptions(wanted);
    const expected = distinct(filled(names.map((name) => optionNamed(options, name))));
    const isListOfAll = item.expected === undefined && expected.length === options.length;
    // Options in a cell of their own, and all of them again as the standard: each is normal.
    if (isListOfAll && item.options) return { options, expected: [], isSettled: true };
    if (expected.length === names.length && !isListOfAll)
      return { options, expected, isSettled: true };
    if (item.expected !== undefined)
      return { options, expected: [], isSettled: meansAnyAnswer(wanted) };
  }
  const expected = item.options ? [] : (printed?.expected ?? []);
  return { options, expected, isSettled: expected.length > 0 };
}
