import type { ChecklistContent, Section } from '../../../shared/checklists/checklist.ts';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import { type Place, placesOf } from '../../../shared/checklists/places.ts';
import { isCritical, judge, sameValue, typedMeasureOf } from '../../../shared/checklists/value.ts';
import { readingText } from '../../../shared/checklists/value-text.ts';
import { decimalsOf } from '../../../shared/checks/typed-number.ts';
import { excuseOf } from '../../../shared/rounds/progress.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { createDrafts } from '../drafts/drafts.ts';
import { draftsOf, type OwnDrafts } from '../drafts/own-drafts.ts';
import { createSignal, type Signal } from '../signal.ts';
import { type Bookmark, bookmarkOf, setBookmark } from './bookmark.ts';
import { type ReadingEntry, type ReadingInHand, startReadingEntry } from './reading-entry.ts';
import { decimalsIn, otherGiver, type RoundAnswers } from './round-answers.ts';
import { type RoundDrafts, roundDrafts } from './round-drafts.ts';
import { dropWhatIsSaved } from './settle-draft.ts';
import { wouldWipe } from './wipes.ts';
import { abnormalitiesFrom, type OnScreen, workedOn } from './worked.ts';
import { createWriter, type NewAnswer, type Writer } from './writer.ts';

/** The check that the dock shows, as it was when the operator came to it. A sync never changes this. */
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
  /** There is more to read than to type, so a small screen puts its keypad away until asked. */
  folded: boolean;
  /** The evidence is for a changed answer, so the round does not move on after it. */
  corrected?: boolean;
  /** What the evidence is asked for: the check, or those that it made abnormal. */
  abnormal?: Place[];
  /** Differs each time that a check is opened, so that React starts its controls afresh. */
  key: number;
}

/** An answer, given or worked out, whose instruction the operator has yet to read. */
export interface CriticalAnswer extends Pick<NewAnswer, 'value' | 'decimals'> {
  place: Place;
}

export type OpenDialog =
  | { tag: 'check' | 'replaced'; place: Place }
  | { tag: 'wipe'; place: Place; given: NewAnswer }
  | { tag: 'section'; section: Section }
  | { tag: 'search' | 'scan' | 'finish' };

/**
 * Holds where an operator is in a round, and moves them on as they answer. It lives outside React,
 * so that a tap redraws only what it changed.
 */
export interface RoundController {
  operatorId: string;
  checklist: ChecklistContent;
  places: Place[];
  answers: RoundAnswers;
  drafts: RoundDrafts;
  writer: Writer;
  entry: ReadingEntry;
  /** Undefined at the end of the round. */
  hand: Signal<Hand | undefined>;
  dialog: Signal<OpenDialog | undefined>;
  critical: Signal<CriticalAnswer[]>;
  /** Stops the operator with the check's instruction and the number to call. */
  showCritical(answer: CriticalAnswer): void;
  /** Opens a check that the operator tapped, without scrolling the list. */
  take(place: Place): void;
  goTo(place: Place | undefined): void;
  /** Goes to the first of these that is unanswered, or else to the first. */
  goToFirstOf(places: Place[]): void;
  goToSection(section: Section): void;
  /** Goes to the first unanswered check after this one, or to the end of the round. */
  moveOn(from: Place | undefined): void;
  /** As `moveOn`, but starts again from the top when it runs out. */
  nextUnanswered(): void;
  /** Tells whether it saved the answer. It moves on after a first answer, and not after a correction. */
  answer(place: Place, answer: NewAnswer): Promise<boolean>;
  /** As `answer`, for one that takes a single tap. It asks first if that would wipe an answer that matters. */
  choose(place: Place, answer: NewAnswer): Promise<boolean>;
}

export function evidenceAskedFor(abnormal: Place[]): { note: boolean; photo: boolean } {
  const asked = abnormal.map(({ check, section }) => check.whenAbnormal ?? section.whenAbnormal);
  return { note: asked.some((each) => each?.note), photo: asked.some((each) => each?.photo) };
}

export function readingInHand(
  screen: OnScreen,
  drafts: RoundDrafts,
  place: Place,
): ReadingInHand | undefined {
  const { check } = place;
  const { answers } = screen;
  const resolved = workedOn(screen, check.id)?.resolved ?? check;
  const measure = typedMeasureOf(resolved);
  if (!measure) return undefined;
  const shown = answers.view(check.id);
  const isComparable = answers.asAnswered(check, shown) === check;
  const saved =
    isComparable && shown.value && 'reading' in shown.value
      ? readingText(shown.value.reading, decimalsIn(shown))
      : undefined;
  const answeredBy = drafts.get(check.id)?.typed && otherGiver(shown, drafts.operatorId);
  const meter = measure.meter ? answers.meter(check) : undefined;
  return {
    place,
    check: resolved,
    measure,
    shown,
    saved,
    answeredBy,
    meter,
    earlier: answers.earlier(check),
    causedBy: (spelling) =>
      abnormalitiesFrom(screen, {
        checkId: check.id,
        value: { reading: Number(spelling) },
        decimals: decimalsOf(spelling),
      }).filter((worked) => worked.check.id !== check.id),
  };
}

/** The operator id in the editor's preview, where nobody is signed in. */
export const PREVIEWER = 'preview';

/** Without an operator's drafts, as in a preview, what is typed stays in memory. */
export function createController(
  checklist: ChecklistContent,
  answers: RoundAnswers,
  ownDrafts: OwnDrafts = draftsOf(createDrafts(), PREVIEWER),
): RoundController {
  const places = placesOf(checklist);
  const drafts = roundDrafts(ownDrafts, answers.roundId);
  const writer = createWriter(answers, drafts);
  const screen = { checklist, answers };
  let opened = 0;
  let moves = 0;

  function takeUp(place: Place | undefined, how: Partial<Hand>): Hand | undefined {
    if (!place) return undefined;
    const { id } = place.check;
    const held = { place, shown: answers.view(id), reading: readingInHand(screen, drafts, place) };
    const resumed = drafts.get(id)?.typed;
    const folded = !resumed && held.shown.conflicts.length > 0;
    return { ...held, resumed, folded, step: 'answer', scrollTo: true, key: opened++, ...how };
  }

  const isUnanswered = (place: Place): boolean =>
    !isCalculated(place.check) &&
    answers.view(place.check.id).value === null &&
    !excuseOf(place, answers.state());
  const after = (from: Place | undefined): Place[] =>
    places.slice(places.findIndex(({ check }) => check === from?.check) + 1);
  const unansweredAfter = (from: Place | undefined): Place | undefined =>
    after(from).find(isUnanswered);

  function whereItWasLeft(): Hand | undefined {
    const bookmark = bookmarkOf(drafts.everyone, answers.roundId);
    const marked = places.find(({ check }) => check.id === bookmark?.checkId);
    if (bookmark && (marked || !bookmark.checkId)) return takeUp(marked, { step: bookmark.step });
    return takeUp(answers.finished() ? undefined : unansweredAfter(undefined), {});
  }

  for (const { check } of places) dropWhatIsSaved(answers, drafts, check);
  const hand: RoundController['hand'] = createSignal(whereItWasLeft());

  function hold(place: Place | undefined, how: Partial<Hand> = {}): void {
    const held = takeUp(place, how);
    hand.set(held);
    const bookmark = { checkId: place?.check.id, step: held?.step ?? 'answer' };
    setBookmark(drafts.everyone, answers.roundId, bookmark);
  }

  function goTo(place: Place | undefined, scrollTo = true): void {
    moves++;
    hold(place, { scrollTo });
  }

  const critical: RoundController['critical'] = createSignal([]);
  function showCritical(added: CriticalAnswer): void {
    critical.set([
      ...critical.get().filter(({ place }) => place.check.id !== added.place.check.id),
      added,
    ]);
  }

  const goToFirstOf = (some: Place[]): void => goTo(some.find(isUnanswered) ?? some[0]);

  async function answer(place: Place, given: NewAnswer): Promise<boolean> {
    const { value, shown } = given;
    const move = ++moves;
    const caused = abnormalitiesFrom(screen, { ...given, checkId: place.check.id });
    const saved = await writer.answer(place.check, given);
    // The instruction matters all the more if the tablet could not save the answer.
    const wasTried = saved || writer.notSaved.get().has(place.check.id);
    if (wasTried && isCritical(place.check, value, given))
      showCritical({ place, value, decimals: given.decimals });
    for (const { section, resolved, ...worked } of wasTried ? caused : [])
      if (worked.critical) showCritical({ ...worked, place: { section, check: resolved } });
    // The operator moved to another check while this was being saved, so leave them there.
    if (move !== moves) return saved;

    const abnormal = judge(place.check, value, given) ? [place, ...caused] : caused;
    const { note, photo } = evidenceAskedFor(abnormal);
    const inHand = hand.get()?.place === place;
    const corrected = shown.value !== null && !(inHand && sameValue(shown.value, value));
    if (!saved) {
      if (!inHand) goTo(place, false);
    } else if (note || photo) {
      hold(place, { scrollTo: false, step: 'evidence', corrected, abnormal });
    } else if (!corrected) {
      hold(unansweredAfter(place));
    } else if (inHand) {
      hold(place, { scrollTo: false, folded: true });
    }
    return saved;
  }

  const dialog: RoundController['dialog'] = createSignal(undefined);
  const leftAt = hand.get()?.place;
  if (leftAt && drafts.get(leftAt.check.id)?.replacement)
    dialog.set({ tag: 'replaced', place: leftAt });

  async function choose(place: Place, given: NewAnswer): Promise<boolean> {
    if (!wouldWipe(screen, ownDrafts.operatorId, place.check, given)) return answer(place, given);
    dialog.set({ tag: 'wipe', place, given });
    return false;
  }

  const entry = startReadingEntry({
    drafts,
    answer,
    inHand: () => (hand.get()?.step === 'answer' ? hand.get()?.reading : undefined),
    readingsToCome: () =>
      after(hand.get()?.place).filter(
        (place) => typedMeasureOf(place.check) && isUnanswered(place),
      ),
  });

  return {
    operatorId: ownDrafts.operatorId,
    checklist,
    places,
    answers,
    drafts,
    writer,
    entry,
    hand,
    dialog,
    critical,
    showCritical,
    goTo,
    answer,
    choose,
    moveOn: (from) => goTo(unansweredAfter(from)),
    nextUnanswered: () => goTo(unansweredAfter(hand.get()?.place) ?? unansweredAfter(undefined)),

    take(place) {
      const held = hand.get();
      if (held?.place !== place || held.step !== 'answer') goTo(place, false);
      else if (held.folded) hand.set({ ...held, folded: false, scrollTo: false });
    },

    goToFirstOf,
    goToSection: (section) => goToFirstOf(places.filter((place) => place.section === section)),
  };
}
