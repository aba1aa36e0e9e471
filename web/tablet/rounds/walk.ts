import type { ChecklistContent, Section } from '../../../shared/checklists/checklist.ts';
import { type Place, placesOf } from '../../../shared/checklists/places.ts';
import { judge, sameValue } from '../../../shared/checklists/value.ts';
import { readingText } from '../../../shared/checklists/value-text.ts';
import { excuseOf } from '../../../shared/rounds/progress.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { createDrafts } from '../drafts/drafts.ts';
import { draftsOf, type OwnDrafts } from '../drafts/own-drafts.ts';
import { createSignal, type Signal } from '../signal.ts';
import { type AnswerBook, decimalsIn, otherGiver } from './answer-book.ts';
import { type Bookmark, bookmarkOf, setBookmark } from './bookmark.ts';
import { type ReadingEntry, type ReadingInHand, startReadingEntry } from './reading-entry.ts';
import { type RoundDrafts, roundDrafts } from './round-drafts.ts';
import { dropWhatIsSaved } from './settle-draft.ts';
import { createWriter, type NewAnswer, type Writer } from './writer.ts';

/** The check in hand, as it stood when it was taken up. No pull changes this. */
export interface Hand {
  place: Place;
  shown: AnswerView;
  /** Only for a check that takes a reading. */
  reading: ReadingInHand | undefined;
  /** What had been typed on it earlier, and not saved. */
  resumed: string | undefined;
  step: Bookmark['step'];
  /** False when the operator tapped the check itself, so that it stays under their finger. */
  scrollTo: boolean;
  /** The evidence is for a changed answer, so the round does not move on after it. */
  corrected?: boolean;
  /** Counts the checks taken up so far. */
  turn: number;
}

export type OpenDialog =
  | { tag: 'check'; place: Place }
  | { tag: 'section'; section: Section }
  | { tag: 'search' | 'scan' | 'finish' };

/** An operator's way through a round. It lives outside React, so a tap redraws only what it changed. */
export interface Walk {
  operatorId: string;
  checklist: ChecklistContent;
  places: Place[];
  book: AnswerBook;
  drafts: RoundDrafts;
  writer: Writer;
  entry: ReadingEntry;
  /** Undefined at the end of the round. */
  hand: Signal<Hand | undefined>;
  dialog: Signal<OpenDialog | undefined>;
  take(place: Place): void;
  goTo(place: Place | undefined): void;
  goToSection(section: Section): void;
  /** Goes to the first unanswered check after this one, or to the end of the round. */
  moveOn(from: Place | undefined): void;
  /** As `moveOn`, but starts again from the top when it runs out. */
  nextUnanswered(): void;
  /** Tells whether it saved the answer. It moves on after a first answer, and not after a correction. */
  answer(place: Place, answer: NewAnswer): Promise<boolean>;
}

export function evidenceAskedFor({ check, section }: Place): { note: boolean; photo: boolean } {
  return check.whenAbnormal ?? section.whenAbnormal ?? { note: false, photo: false };
}

function readingInHand(
  book: AnswerBook,
  drafts: RoundDrafts,
  place: Place,
): ReadingInHand | undefined {
  const { check } = place;
  if (check.kind !== 'reading') return undefined;
  const shown = book.view(check.id);
  const isComparable = book.asAnswered(check, shown) === check;
  const saved =
    isComparable && shown.value && 'reading' in shown.value
      ? readingText(shown.value.reading, decimalsIn(shown))
      : undefined;
  const answeredBy = drafts.get(check.id)?.typed && otherGiver(shown, drafts.operatorId);
  return { place, check, shown, saved, answeredBy, earlier: book.earlier(check) };
}

/** Stands for the operator where there is none. */
export const PREVIEWER = 'preview';

/** Without an operator's drafts, as in a preview, what is typed stays in memory. */
export function startWalk(
  checklist: ChecklistContent,
  book: AnswerBook,
  ownDrafts: OwnDrafts = draftsOf(createDrafts(), PREVIEWER),
): Walk {
  const places = placesOf(checklist);
  const drafts = roundDrafts(ownDrafts, book.roundId);
  const writer = createWriter(book, drafts);
  let turns = 0;
  let moves = 0;

  function takeUp(place: Place | undefined, how: Partial<Hand>): Hand | undefined {
    if (!place) return undefined;
    const { id } = place.check;
    const held = { place, shown: book.view(id), reading: readingInHand(book, drafts, place) };
    const resumed = drafts.get(id)?.typed;
    return { ...held, resumed, step: 'answer', scrollTo: true, turn: turns++, ...how };
  }

  const isUnanswered = (place: Place): boolean =>
    book.view(place.check.id).value === null && !excuseOf(place, book.state());
  const after = (from: Place | undefined): Place[] =>
    places.slice(places.findIndex(({ check }) => check === from?.check) + 1);
  const unansweredAfter = (from: Place | undefined): Place | undefined =>
    after(from).find(isUnanswered);

  function whereItWasLeft(): Hand | undefined {
    const bookmark = bookmarkOf(drafts.everyone, book.roundId);
    const marked = places.find(({ check }) => check.id === bookmark?.checkId);
    if (bookmark && (marked || !bookmark.checkId)) return takeUp(marked, { step: bookmark.step });
    return takeUp(book.finished() ? undefined : unansweredAfter(undefined), {});
  }

  for (const { check } of places) dropWhatIsSaved(book, drafts, check);
  const hand: Walk['hand'] = createSignal(whereItWasLeft());

  function hold(place: Place | undefined, how: Partial<Hand> = {}): void {
    const held = takeUp(place, how);
    hand.set(held);
    const bookmark = { checkId: place?.check.id, step: held?.step ?? 'answer' };
    setBookmark(drafts.everyone, book.roundId, bookmark);
  }

  function goTo(place: Place | undefined, scrollTo = true): void {
    moves++;
    hold(place, { scrollTo });
  }

  async function answer(place: Place, given: NewAnswer): Promise<boolean> {
    const { value, shown, previousReading } = given;
    const move = ++moves;
    const saved = await writer.answer(place.check, given);
    // The operator was quicker than the disk, and is already somewhere else.
    if (move !== moves) return saved;

    const { note, photo } = evidenceAskedFor(place);
    const inHand = hand.get()?.place === place;
    const corrected = shown.value !== null && !(inHand && sameValue(shown.value, value));
    if (!saved) {
      if (!inHand) goTo(place, false);
    } else if ((note || photo) && judge(place.check, value, previousReading)) {
      hold(place, { scrollTo: false, step: 'evidence', corrected });
    } else if (!corrected) {
      hold(unansweredAfter(place));
    } else if (inHand) {
      hold(place, { scrollTo: false });
    }
    return saved;
  }

  const entry = startReadingEntry({
    drafts,
    answer,
    inHand: () => (hand.get()?.step === 'answer' ? hand.get()?.reading : undefined),
    readingsToCome: () =>
      after(hand.get()?.place).filter(
        (place) => place.check.kind === 'reading' && isUnanswered(place),
      ),
  });

  return {
    operatorId: ownDrafts.operatorId,
    checklist,
    places,
    book,
    drafts,
    writer,
    entry,
    hand,
    dialog: createSignal(undefined),
    goTo,
    answer,
    moveOn: (from) => goTo(unansweredAfter(from)),
    nextUnanswered: () => goTo(unansweredAfter(hand.get()?.place) ?? unansweredAfter(undefined)),

    take(place) {
      const held = hand.get();
      if (held?.place !== place || held.step !== 'answer') goTo(place, false);
    },

    goToSection(section) {
      const within = places.filter((place) => place.section === section);
      goTo(within.find(isUnanswered) ?? within[0]);
    },
  };
}
