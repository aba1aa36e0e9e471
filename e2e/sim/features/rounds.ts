import { isDeepStrictEqual } from 'node:util';
import { and, eq } from 'drizzle-orm';
import { answers, hasConflict } from '../../../server/features/answers/tables.ts';
import { roundEntries, rounds } from '../../../server/features/rounds/tables.ts';
import { skipIdsOf } from '../../../shared/rounds/skips.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { viewRoundEntries, viewRounds } from '../../../web/view/rounds.ts';
import { chooseRound } from '../choose-round.ts';
import type { Feature } from '../feature.ts';
import {
  APPLIED_ONCE,
  CONFIRMED_BY_RECEIPT,
  ensure,
  SCREENS_AGREE,
  STAYS_ON_SCREEN,
  short,
} from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

/** Inside the 35 days for which a tablet can make good a restore (T10). */
const MAX_DAYS = 28;

/** Signatures and comments, and the days that take old rounds off the tablets. */
export default function roundRecords(world: World): Feature {
  const { random, database } = world;
  let days = 0;
  const readEntries = (): Promise<(typeof roundEntries.$inferSelect)[]> =>
    database.db
      .select()
      .from(roundEntries)
      .where(eq(roundEntries.siteId, world.siteId))
      .orderBy(roundEntries.seq);

  function addEntry(tablet: SimTablet): void {
    const place = chooseRound(world, tablet);
    if (!place) return;
    const { round, checklist } = place;
    const sectionId = random.pickOne('section', checklist.sections).id;
    if (random.chance('signs', 0.5))
      tablet.tap({ kind: 'sign', body: { round, finishes: random.chance('finishes', 0.5) } });
    else tablet.tap({ kind: 'comment', body: { round, sectionId, text: 'Floor is wet 地面有水' } });
  }

  function skipOrUndo(tablet: SimTablet): void {
    const { round } = chooseRound(world, tablet) ?? {};
    if (!round || !tablet.screen) return;
    const viewed = viewRounds(tablet.screen).get(round.id);
    if (viewed?.skipped) tablet.tap({ kind: 'unskip', body: { round, skips: skipIdsOf(viewed) } });
    else tablet.tap({ kind: 'skip', body: { round, reason: 'Plant is shut' } });
  }

  /** A round's skips are those that were accepted and that no accepted undoing names. */
  async function checkSkips(): Promise<void> {
    const accepted = world.server.events.flatMap(({ requestId, outcome }) =>
      outcome === 'accepted' ? (world.requests.get(requestId ?? '') ?? []) : [],
    );
    const undone = accepted.flatMap(({ intent }) =>
      intent.kind === 'unskip' ? intent.body.skips : [],
    );
    const all = await database.db.select().from(rounds).where(eq(rounds.siteId, world.siteId));
    for (const { id, round } of all) {
      const standing = accepted
        .filter(({ intent }) => intent.kind === 'skip' && intent.body.round.id === id)
        .map(({ requestId }) => requestId)
        .filter((requestId) => !undone.includes(requestId));
      ensure(
        isDeepStrictEqual(skipIdsOf(round).sort(), standing.sort()),
        APPLIED_ONCE,
        `Round ${short(id)} has other skips than those that stand.`,
      );
    }
  }

  function passDays(): void {
    const passing = Math.min(random.pick('days', [1, 4, 4]), MAX_DAYS - days);
    days += passing;
    world.nowMs += passing * DAY_MS;
  }

  return {
    actions: {
      'sign or comment': { weight: 6, run: addEntry },
      'skip or undo a skip': { weight: 3, run: skipOrUndo },
      'let days pass': { weight: 3, run: passDays },
    },

    onEvent({ type, subject }) {
      if (type !== 'round.archived' || !subject || world.archived.has(subject)) return;
      world.archived.add(subject);
      world.count('work', 'round archived');
    },

    checkScreen(tablet, screen) {
      for (const { requestId, intent, saved, damaged, outcomes } of world.requestsOf(tablet)) {
        if (intent.kind !== 'sign' && intent.kind !== 'comment') continue;
        const roundId = intent.body.round.id;
        const shown = viewRoundEntries(screen, roundId).find(
          ({ stamp }) => stamp.requestId === requestId,
        );
        const name = `${tablet.name} and ${short(requestId)}`;
        ensure(
          shown?.state !== 'confirmed' || outcomes.has('accepted'),
          CONFIRMED_BY_RECEIPT,
          `${name}: it has none.`,
        );
        const excused =
          damaged ||
          outcomes.has('rejected') ||
          world.archived.has(roundId) ||
          tablet.damagedRows.has(`${roundId}/${requestId}`);
        ensure(shown || !saved || excused, STAYS_ON_SCREEN, `${name}: its round does not show it.`);
      }
    },

    async checkServer() {
      await checkSkips();
      const accepted = world.server.events.filter(({ type }) =>
        /^request\.(sign|comment|scan)$/.test(type),
      );
      const held = (await readEntries()).filter(({ entry }) =>
        /^(sign|comment|scan)$/.test(entry.kind),
      );
      ensure(
        isDeepStrictEqual(
          held.map(({ entry }) => entry.stamp.requestId),
          accepted.map(({ requestId }) => requestId),
        ),
        APPLIED_ONCE,
        `${held.length} entries in rounds, for ${accepted.length} receipts.`,
      );
    },

    async checkAtRest(tablet, screen) {
      const all = await database.db
        .select()
        .from(rounds)
        .where(eq(rounds.siteId, world.siteId))
        .orderBy(rounds.seq);
      const working = new Map(
        all.filter(({ archived }) => !archived).map(({ id, round }) => [id, round]),
      );
      ensure(
        isDeepStrictEqual(viewRounds(screen), working),
        SCREENS_AGREE,
        `${tablet.name}'s rounds differ.`,
      );
      const conflicted = await database.db
        .select({ roundId: answers.roundId })
        .from(answers)
        .where(and(eq(answers.siteId, world.siteId), hasConflict));
      for (const { roundId } of conflicted)
        ensure(working.has(roundId), SCREENS_AGREE, 'A conflict is in no round that tablets have.');
      if ([...working.keys()].some((id) => world.archived.has(id)))
        world.count('work', 'archived round back on a tablet');
      const entries = await readEntries();
      for (const id of working.keys()) {
        const held = entries
          .filter(({ roundId }) => roundId === id)
          .map(({ entry }) => ({ ...entry, state: 'confirmed' }));
        ensure(
          isDeepStrictEqual(viewRoundEntries(screen, id), held),
          SCREENS_AGREE,
          `${tablet.name}'s entries in round ${short(id)} differ.`,
        );
      }
    },
  };
}
