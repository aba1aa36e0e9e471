import type { Worked } from '../../../shared/calculations/work-out.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { type Doubt, doubtOf, likelierReading } from '../../../shared/checklists/typing.ts';
import type { Context } from '../../../shared/checks/rules.ts';
import { decimalsOf, spellingsOf } from '../../../shared/checks/typed-number.ts';
import { createSignal, type Signal } from '../signal.ts';
import { comparable, type Metered, meterFields } from './meter-entry.ts';
import type { RoundDrafts } from './round-drafts.ts';
import type { NewAnswer } from './writer.ts';

/** What the keypad needs to know of its check, as it was when the operator came to it. */
export interface ReadingInHand extends Pick<NewAnswer, 'shown'>, Metered {
  place: Place;
  check: Check;
  /** The answer so far, as it was typed, if it is a reading in this check's unit. */
  saved: string | undefined;
  /** A colleague who answered while this operator had unsaved digits, which hide that answer. */
  answeredBy: string | undefined;
  /** The other checks that a reading, spelt so, would make abnormal. */
  causedBy?(spelling: string): Worked[];
}

export interface Question {
  about: Doubt | 'comma' | 'replaces' | 'causes';
  /** Both are spelt as they would be shown. */
  reading: string;
  other: string | undefined;
  /** The calculated readings, and those with a relative limit, that it would make abnormal. */
  causes?: Worked[];
}

/** Takes keys for the reading in hand, from the keypad, a keyboard or a scanner. */
export interface ReadingEntry {
  /** The lines typed while a reading is being saved, which are for the checks after it. */
  typedAhead: Signal<string[] | undefined>;
  edit(change: (typed: string) => string): void;
  /** Saves the digits, or opens a question about them. Tells whether they are a number. */
  enter(): boolean;
  /** Saves the digits that were questioned. */
  insist(): void;
}

interface EntryDeps {
  drafts: RoundDrafts;
  inHand(): ReadingInHand | undefined;
  /** The unanswered readings after the check in hand. */
  readingsToCome(): Place[];
  answer(place: Place, answer: NewAnswer): Promise<boolean>;
}

export function questionAbout(typed: string, inHand: ReadingInHand): Question | undefined {
  const [reading, other] = spellingsOf(typed);
  if (reading === undefined) return undefined;
  if (other !== undefined) return { about: 'comma', reading, other };
  // This very reading was asked about when it was first given.
  if (Number(reading) === Number(inHand.saved)) return undefined;
  const earlier = comparable(inHand, meterFields(inHand, reading));
  const contextOf = (number: number): Context => meterFields(inHand, String(number));
  const judged = [inHand.measure, Number(reading), earlier] as const;
  const about = doubtOf(...judged, contextOf);
  const caused = inHand.causedBy?.(reading) ?? [];
  const causes = caused.length > 0 ? caused : undefined;
  if (about) {
    const likelier = likelierReading(...judged, decimalsOf(reading), contextOf);
    return { about, reading, other: likelier, causes };
  }
  if (causes) return { about: 'causes', reading, other: undefined, causes };
  return inHand.answeredBy ? { about: 'replaces', reading, other: undefined } : undefined;
}

export function startReadingEntry(deps: EntryDeps): ReadingEntry {
  const { drafts, inHand, readingsToCome, answer } = deps;
  const typedAhead: ReadingEntry['typedAhead'] = createSignal(undefined);
  const typedOn = ({ check }: ReadingInHand): string => drafts.get(check.id)?.typed ?? '';

  function edit(change: (typed: string) => string): void {
    const [lines, held] = [typedAhead.get(), inHand()];
    if (lines) typedAhead.set([...lines.slice(0, -1), change(lines.at(-1) ?? '')]);
    else if (held) {
      const typed = change(typedOn(held)) || undefined;
      drafts.amend(held.check.id, { typed, questioned: undefined });
    }
  }

  function enter(): boolean {
    const [lines, held] = [typedAhead.get(), inHand()];
    if (lines && lines.at(-1) !== '') typedAhead.set([...lines, '']);
    if (lines || !held) return true;
    const typed = typedOn(held);
    if (questionAbout(typed, held)) drafts.amend(held.check.id, { questioned: true });
    else save(held);
    return spellingsOf(typed).length > 0;
  }

  async function save(held: ReadingInHand): Promise<void> {
    const [spelling] = spellingsOf(typedOn(held));
    if (spelling === undefined) return;
    typedAhead.set(['']);
    await answer(held.place, {
      value: { reading: Number(spelling) },
      decimals: decimalsOf(spelling),
      shown: held.shown,
      ...meterFields(held, spelling),
    });
    const lines = typedAhead.get() ?? [];
    typedAhead.set(undefined);
    const next = inHand();
    if (next && next.place !== held.place) replay(lines);
    else keepAsDrafts(lines);
  }

  function replay([line, ...rest]: string[]): void {
    if (!line) return;
    edit(() => line);
    if (rest.length === 0) return;
    enter();
    if (typedAhead.get()) typedAhead.set(rest);
    else keepAsDrafts(rest);
  }

  /** Something needs the operator first, so these lines wait on their checks, marked as not saved. */
  function keepAsDrafts(lines: string[]): void {
    const waiting = lines.filter(Boolean);
    if (waiting.length === 0) return;
    const free = readingsToCome().filter(({ check }) => !drafts.get(check.id)?.typed);
    for (const [index, { check }] of free.slice(0, waiting.length).entries())
      drafts.amend(check.id, { typed: waiting[index] });
  }

  return {
    typedAhead,
    edit,
    enter,
    insist() {
      const held = inHand();
      if (held && !typedAhead.get()) save(held);
    },
  };
}
