import pLimit from 'p-limit';
import {
  MAX_PHOTOS_PER_ANSWER,
  type MeterFields,
  meterFieldsOf,
} from '../../../shared/answers/answer.ts';
import type { Check, Section } from '../../../shared/checklists/checklist.ts';
import {
  isObserved,
  isTyped,
  measureOf,
  sameValue,
  type Value,
} from '../../../shared/checklists/value.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { restOfSection } from '../../../shared/rounds/bulk.ts';
import type { Photo } from '../../store/photos.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { NotSavedCause } from '../../view/recorder.ts';
import { createSignal, type Signal } from '../signal.ts';
import { createReasons, type ReasonWanted } from './reasons.ts';
import {
  decimalsIn,
  type Evidence,
  evidenceOf,
  type RoundAnswers,
  type RoundConfirm,
} from './round-answers.ts';
import type { RoundDrafts } from './round-drafts.ts';
import { dropWhatIsSaved } from './settle-draft.ts';

export interface NewAnswer extends MeterFields {
  value: Value;
  decimals?: number;
  /** The answer as the operator saw it when they began theirs (S4). */
  shown: AnswerView;
  /** The photo that `value` names. */
  photo?: Photo;
}

/** Turns what an operator does to a check into confirms. Each method tells whether it saved. */
export interface Writer {
  /** The checks whose last change was not saved, and why (T2). */
  notSaved: Signal<ReadonlyMap<string, NotSavedCause>>;
  reasonWanted: Signal<ReasonWanted | undefined>;
  answer(check: Check, answer: NewAnswer): Promise<boolean>;
  /** Confirms the value that was shown again, with another note or other photos. */
  annotate(
    check: Check,
    shown: AnswerView,
    change: (before: Evidence) => Partial<Evidence>,
    photo?: Photo,
  ): Promise<boolean>;
  fillSection(section: Section, valueFor: (check: Check) => Value, bulk?: true): Promise<boolean>;
  /** Unticks a check, and takes its note and photos off with its value. */
  clear(check: Check): Promise<boolean>;
  /** Clears the values, and keeps notes and photos. */
  untick(checks: Check[]): Promise<boolean>;
}

function asFields({ note, photos }: Evidence): Pick<RoundConfirm, 'note' | 'photos'> {
  const distinct = [...new Set(photos)].slice(-MAX_PHOTOS_PER_ANSWER);
  return { note: note || undefined, photos: distinct.length > 0 ? distinct : undefined };
}

/** Input that exists only in memory. It becomes a draft if it cannot be saved at once. */
interface Given {
  tapped?: NonNullable<Value>;
  photo?: Photo;
}

export function createWriter(answers: RoundAnswers, drafts: RoundDrafts): Writer {
  const notSaved: Writer['notSaved'] = createSignal(new Map());
  const reasons = createReasons(drafts);
  const written = new Map<string, AnswerView>();
  const oneAtATime = pLimit(1);

  function keepAsDraft(checkId: string, { tapped, photo }: Given): void {
    const { photos = [] } = drafts.get(checkId) ?? {};
    if (photo) drafts.amend(checkId, { photos: [...new Set([...photos, photo.sha256])] }, photo);
    if (tapped) drafts.amend(checkId, { tapped });
  }

  async function commit(confirms: RoundConfirm[], given: Given): Promise<boolean> {
    const firstId = confirms[0]?.checkId;
    if (firstId === undefined) return true;
    const needsReason = answers.finished();
    if (needsReason) keepAsDraft(firstId, given);
    const reason = needsReason ? await reasons.ask(firstId) : undefined;
    if (needsReason && !reason) return false;
    const result = await answers.save(
      confirms.map((confirm) => ({ ...confirm, reason })),
      given.photo && [given.photo],
    );
    if (result.saved) drafts.amend(firstId, { reason: undefined });
    // A failed tap can be repeated, but a photo may be impossible to take again.
    else if (given.photo) keepAsDraft(firstId, given);

    const causes = new Map(notSaved.get());
    for (const { checkId } of confirms) {
      if (result.saved) {
        causes.delete(checkId);
        written.set(checkId, answers.view(checkId));
      } else {
        causes.set(checkId, result.cause);
      }
    }
    notSaved.set(causes);
    return result.saved;
  }

  /** Saves one at a time, so that each confirm includes the note and photos of the one before it. */
  function save(make: () => RoundConfirm[], given: Given = {}): Promise<boolean> {
    return oneAtATime(() => commit(make(), given));
  }

  /**
   * The answer that a new confirm replaces: the one that the operator was shown, or their own since.
   * Never one that arrived by sync meanwhile, which they have not seen and must become a conflict.
   */
  function known({ id }: Check, shown: AnswerView): AnswerView {
    const own = written.get(id);
    const ownId = own?.confirms.at(-1)?.requestId ?? '';
    return !own || shown.rejection || shown.seen.includes(ownId) ? shown : own;
  }

  function confirmOver(checkId: string, view: AnswerView, value: Value): RoundConfirm {
    return { checkId, value, seen: view.seen, ...asFields(evidenceOf(view)) };
  }

  function changesNothing(check: Check, before: AnswerView, answer: NewAnswer): boolean {
    const now = answers.view(check.id);
    const disputed = now.conflicts.length > 0 || now.rejection || notSaved.get().has(check.id);
    const readsAlike =
      decimalsIn(now) === answer.decimals && answers.asAnswered(check, now) === check;
    const isSame = [before, now].every(({ value }) => sameValue(value, answer.value));
    const [was, is] = [meterFieldsOf(now.confirms), answer].map(({ replaced }) =>
      canonicalJson(replaced ?? null),
    );
    return !disputed && readsAlike && isSame && was === is;
  }

  /** Repeats an answer unchanged, on its own checklist version if the unit has changed since. */
  function confirmAgain(check: Check, view: AnswerView): RoundConfirm {
    const { bulk, decimals, checklistVersion } = view.confirms.at(-1) ?? {};
    const onVersion = answers.asAnswered(check, view) === check ? undefined : checklistVersion;
    return {
      ...confirmOver(check.id, view, view.value),
      ...meterFieldsOf(view.confirms),
      bulk,
      decimals,
      onVersion,
    };
  }

  return {
    notSaved,
    reasonWanted: reasons.wanted,

    async answer(check, answer) {
      const { value, decimals, shown, photo } = answer;
      const wasTyped = isObserved(value) && isTyped(check);
      const saved = await save(
        () => {
          const before = known(check, shown);
          if (changesNothing(check, before, answer)) return [];
          return [
            { ...confirmOver(check.id, before, value), decimals, ...meterFieldsOf([answer]) },
          ];
        },
        { tapped: wasTyped ? undefined : (value ?? undefined), photo },
      );
      if (!saved) return false;
      // Another answer replaces digits and a tap. Typed text stays, since it may say something more.
      const digits = measureOf(check) && {
        typed: undefined,
        questioned: undefined,
        replacement: undefined,
      };
      drafts.amend(check.id, { tapped: undefined, ...digits });
      dropWhatIsSaved(answers, drafts, check);
      return true;
    },

    async annotate(check, shown, change, photo) {
      const saved = await save(
        () => {
          const view = known(check, shown);
          const evidence = asFields({ ...evidenceOf(view), ...change(evidenceOf(view)) });
          return [{ ...confirmAgain(check, view), ...evidence }];
        },
        { photo },
      );
      if (saved) dropWhatIsSaved(answers, drafts, check);
      return saved;
    },

    fillSection: (section, valueFor, bulk) =>
      save(() =>
        Array.from(restOfSection(section, answers.state(), valueFor), ([checkId, value]) => ({
          ...confirmOver(checkId, answers.view(checkId), value),
          bulk,
        })),
      ),

    async clear({ id }) {
      const { seen } = answers.view(id);
      const saved = await save(() => [{ checkId: id, value: null, seen }]);
      if (saved) drafts.discard(id);
      return saved;
    },

    untick(checks) {
      const confirms = checks.map(({ id }) => confirmOver(id, answers.view(id), null));
      return save(() => confirms);
    },
  };
}
