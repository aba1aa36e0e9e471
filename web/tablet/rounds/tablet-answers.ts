import { checkAsAnswered, type VersionOf } from '../../../shared/answers/as-answered.ts';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { isInUnit, type Reading } from '../../../shared/readings/reading.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Entry } from '../../store/entry.ts';
import type { Photo } from '../../store/photos.ts';
import type { LiveMirror } from '../../view/live-mirror.ts';
import type { Mirror } from '../../view/mirror.ts';
import { pointReadings } from '../../view/readings.ts';
import type { SaveResult } from '../../view/recorder.ts';
import { viewRoundState } from '../../view/round-state.ts';
import {
  checklistVersion,
  type RoundEntryView,
  roundRef,
  viewRoundEntries,
  viewRounds,
} from '../../view/rounds.ts';
import { earlierReadings } from './earlier-readings.ts';
import type { RoundAnswers } from './round-answers.ts';

export interface TabletAnswers extends RoundAnswers {
  ref: RoundRef;
  entries(): RoundEntryView[];
  comment(sectionId: string, text: string): Promise<SaveResult>;
}

/**
 * The checklist version to show for a round that has begun: the one that this tablet last answered
 * on, or else the round's first. Publishing a new version never changes a round in progress.
 */
export function versionInUse(mirror: Mirror, round: Round): number | undefined {
  const unsent = mirror.entries().findLast((entry): entry is Entry<'confirm'> => {
    const { kind, body } = entry.request;
    return kind === 'confirm' && body.round.id === round.id && mirror.liesOver(entry);
  });
  if (unsent) return unsent.request.body.round.checklistVersion;
  const own = mirror
    .rows('answer')
    .filter(({ roundId }) => roundId === round.id)
    .flatMap(({ standing, conflicts }) => [...standing, ...conflicts])
    .filter(({ tablet }) => tablet?.id === mirror.link?.deviceId)
    .sort((a, b) => a.seq - b.seq);
  return own.at(-1)?.checklistVersion ?? round.checklistVersions[0];
}

export function openTabletAnswers(
  mirror: LiveMirror,
  record: (intents: Intent[], photos?: Photo[]) => Promise<SaveResult>,
  ref: RoundRef,
): TabletAnswers {
  /** Caches a result until the store next changes, since every check on screen asks for it. */
  function perCommit<T>(make: (current: Mirror) => T): () => T {
    let last: { revision: number; value: T } | undefined;
    return () => {
      if (last?.revision !== mirror.revision())
        last = { revision: mirror.revision(), value: make(mirror.current()) };
      return last.value;
    };
  }

  const rounds = perCommit(viewRounds);
  const round = (): Round | undefined => rounds().get(ref.id);

  const versionOf: VersionOf = (version) =>
    checklistVersion(mirror.current(), ref.checklistId, version);

  function refOn(version: number | undefined): RoundRef {
    const other = version && versionOf(version);
    return other ? { ...ref, ...roundRef(ref.id, other, ref.window) } : ref;
  }

  return {
    ref,
    roundId: ref.id,
    versionOf,
    subscribe: mirror.subscribe,
    view: (checkId) => mirror.current().answer(ref.id, checkId),
    entries: perCommit((current) => viewRoundEntries(current, ref.id)),
    finished: () => round()?.finished !== undefined,

    state: perCommit((current) => viewRoundState(current, ref, round())),

    earlier: (check) => earlierReadings(mirror.current(), ref, check),

    meter(check) {
      const current = mirror.current();
      const isOwn = (each: Reading): boolean =>
        each.roundId === ref.id && isInUnit(each, unitOf(check));
      return {
        own: pointReadings(
          current,
          [{ checklistId: ref.checklistId, checkId: check.id }],
          isOwn,
        )[0],
        isFinished: round()?.finished !== undefined,
        isClockInDoubt: current.link?.clock?.jump !== undefined,
      };
    },

    asAnswered(check, view) {
      const then = measureOf(check) && checkAsAnswered(versionOf, check, view.confirms.at(-1));
      return then && unitOf(then) !== unitOf(check) ? then : check;
    },

    save: (confirms, photos) =>
      record(
        confirms.map(({ onVersion, ...confirm }) => ({
          kind: 'confirm',
          body: { ...confirm, round: refOn(onVersion) },
        })),
        photos,
      ),

    comment: (sectionId, text) =>
      record([{ kind: 'comment', body: { round: ref, sectionId, text } }]),
  };
}
