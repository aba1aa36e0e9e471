import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import type { LogEvent } from '../../../server/core/log/tables.ts';
import { type AnswerRow, answers } from '../../../server/features/answers/tables.ts';
import {
  type Answer,
  answerKey,
  type Confirm,
  type ConfirmBody,
  seenOf,
} from '../../../shared/answers/answer.ts';
import { listConflicts } from '../../../shared/answers/api.ts';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import { type Check, checksOf } from '../../../shared/checklists/checklist.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import type { Photo } from '../../../web/store/photos.ts';
import { checkAnswer, learn, type Tap } from '../answer-model.ts';
import { chooseRound } from '../choose-round.ts';
import type { Feature } from '../feature.ts';
import {
  APPLIED_ONCE,
  CONFIRMED_BY_RECEIPT,
  ensure,
  NOT_OVERWRITTEN,
  SCREENS_AGREE,
  STAYS_ON_SCREEN,
  short,
} from '../invariant.ts';
import type { SimRequest, SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';
import { readMeter } from './meters.ts';

const keyOf = ({ round, checkId }: ConfirmBody): string => answerKey(round.id, checkId);

/** Operators and a supervisor answer the same few checks, and settle their conflicts. */
export default function answering(world: World): Feature {
  const { random } = world;
  const taps = new Map<string, Tap>();
  const tapsOf = (confirms: Confirm[]): Tap[] =>
    confirms.flatMap(({ requestId }) => taps.get(requestId) ?? []);
  const ownTaps = (tablet: SimTablet, body: ConfirmBody): Tap[] =>
    [...taps.values()].filter(
      (tap) => tap.request.tablet === tablet && keyOf(tap.body) === keyOf(body),
    );
  const canRecall = (tablet: SimTablet, body: ConfirmBody): boolean =>
    !world.archived.has(body.round.id) && !tablet.damagedRows.has(keyOf(body));
  const readAnswers = (): Promise<AnswerRow[]> =>
    world.database.db
      .select()
      .from(answers)
      .where(eq(answers.siteId, world.siteId))
      .orderBy(answers.seq);

  function track(request: SimRequest, body: ConfirmBody, shown: Confirm[]): Tap {
    const tap: Tap = {
      request,
      body,
      mayReplace: new Set(),
      mustReplace: new Set(),
      shown: tapsOf(shown),
    };
    learn(tap, 'mayReplace', tapsOf(shown));
    learn(tap, 'mustReplace', tapsOf(shown));
    taps.set(request.requestId, tap);
    return tap;
  }

  /** There are few values, so that people often give the same one without knowing it. */
  function observe({ kind }: Check): { value: Value; photos?: Photo[] } {
    if (random.chance('blank', 0.08)) return { value: null };
    if (kind === 'status')
      return { value: { status: random.pick('status', ['ok', 'fail'] as const) } };
    if (kind === 'reading') return { value: { reading: random.pick('reading', [20, 21, 35]) } };
    const photo = world.newPhoto();
    return { value: { photo: photo.sha256 }, photos: [photo] };
  }

  function answer(tablet: SimTablet): void {
    const place = chooseRound(world, tablet);
    if (!place || !tablet.screen) return;
    const checks = checksOf(place.checklist).filter(({ kind }) => kind !== 'calculated');
    const check = random.weighted(
      'check',
      checks.map((each, index) => ({
        ...each,
        name: each.label,
        weight: index < 3 || 'meter' in each ? 4 : 1,
      })),
    );
    const view = tablet.screen.answer(place.round.id, check.id);
    // A second tap comes before the first is drawn.
    for (let count = random.pick('taps', [1, 1, 1, 1, 2]); count > 0; count--) {
      const { value, photos } = observe(check);
      const isMetered = value && 'meter' in check;
      const given = isMetered ? readMeter(world, tablet, place.round, check.id) : { value };
      const note = random.chance('with a note', 0.15) ? `Note ${taps.size}.` : undefined;
      const body = { round: place.round, checkId: check.id, ...given, note, seen: view.seen };
      const own = ownTaps(tablet, body);
      const { request, ended } = tablet.tap({ kind: 'confirm', body }, photos);
      const tap = track(request, body, [...view.confirms, ...view.conflicts]);
      learn(tap, 'mayReplace', own);
      ended.then(() => {
        const readable = own.filter(({ request }) => request.saved && !request.damaged);
        if (canRecall(tablet, body)) learn(tap, 'mustReplace', readable);
      });
    }
  }

  async function answerAtConsole(round: RoundRef, shown: Answer, value: Value): Promise<void> {
    const body = {
      round,
      checkId: shown.checkId,
      value,
      seen: seenOf(shown),
      reason: 'Looked again',
    };
    const { request } = track(world.newRequest({ kind: 'confirm', body }), body, [
      ...shown.standing,
      ...shown.conflicts,
    ]);
    const sent = await world.console(submitRequests, {
      body: { requests: [world.consoleRequest(request)] },
    });
    if (sent)
      world.count(
        'work',
        shown.conflicts.length > 0
          ? 'conflict settled at the console'
          : 'answer changed at the console',
      );
  }

  async function settleConflict(): Promise<void> {
    const open = (await world.console(listConflicts))?.items ?? [];
    if (open.length === 0) return;
    const { round, answer } = random.pickOne('conflict', open);
    await answerAtConsole(
      round,
      answer,
      random.pickOne('side', [answer, ...answer.conflicts]).value,
    );
  }

  async function correctAnswer(): Promise<void> {
    if (taps.size === 0) return;
    const { round, checkId, value } = random.pickOne('answer', [...taps.values()]).body;
    const record = await world.console(getRound, {
      params: { siteId: world.siteId, roundId: round.id },
    });
    const shown = record?.answers.find((each) => each.checkId === checkId);
    if (shown) await answerAtConsole(round, shown, value);
  }

  return {
    actions: {
      answer: { weight: 36, run: answer },
      'settle a conflict': { weight: 3, run: () => world.spawn(settleConflict()) },
      'correct an answer': { weight: 2, run: () => world.spawn(correctAnswer()) },
    },

    checkScreen(tablet, screen) {
      for (const { request, body } of taps.values()) {
        const view = screen.answer(body.round.id, body.checkId);
        const shown = tapsOf([...view.confirms, ...view.conflicts]);
        const name = `${tablet.name} and ${short(request.requestId)}`;
        if (view.state === 'confirmed' && shown.some((tap) => tap.request === request))
          ensure(
            request.outcomes.has('accepted') || request.outcomes.has('conflict'),
            CONFIRMED_BY_RECEIPT,
            `${name}: it has none.`,
          );

        if (request.tablet !== tablet || !request.saved || !canRecall(tablet, body)) continue;
        const own = ownTaps(tablet, body);
        if (own.some(({ request }) => request.damaged || request.outcomes.has('rejected')))
          continue;
        const accountedFor = shown.some(
          (tap) =>
            tap.request === request || [...tap.mayReplace].some((each) => each.request === request),
        );
        ensure(
          accountedFor,
          STAYS_ON_SCREEN,
          `${name}: the check shows neither it nor what replaced it.`,
        );
      }
    },

    async checkServer() {
      const rows = new Map(
        (await readAnswers()).map((row) => [answerKey(row.roundId, row.checkId), row]),
      );
      const histories = new Map([...rows.keys()].map((key) => [key, [] as [Tap, LogEvent][]]));
      for (const event of world.server.events) {
        const tap = taps.get(event.requestId ?? '');
        if (!tap || event.outcome === 'rejected') continue;
        const history = histories.get(keyOf(tap.body));
        ensure(history, NOT_OVERWRITTEN, `${short(event.requestId)} has a receipt and no answer.`);
        history.push([tap, event]);
      }
      for (const [key, row] of rows) {
        const history = histories.get(key);
        ensure(history?.length, APPLIED_ONCE, 'An answer has no receipt behind it.');
        checkAnswer(history, row);
      }
    },

    async checkAtRest(tablet, screen) {
      for (const { roundId, checkId, ...row } of await readAnswers()) {
        if (world.archived.has(roundId) && !screen.row('round', roundId)) continue;
        const { value, version, confirms, conflicts, state, rejection } = screen.answer(
          roundId,
          checkId,
        );
        const settled = rejection ? 'rejected' : 'confirmed';
        const shown = [value, version, confirms, conflicts, state];
        const held = [
          row.value,
          row.version,
          row.standing,
          row.conflicts,
          row.conflicts.length > 0 ? 'conflict' : settled,
        ];
        ensure(
          isDeepStrictEqual(shown, held),
          SCREENS_AGREE,
          `${tablet.name} shows ${state} version ${version} of the answer at seq ${row.seq}, version ${row.version}.`,
        );
      }
    },
  };
}
