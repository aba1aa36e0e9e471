import { expect, test } from 'vitest';
import {
  deliveredStory,
  newCandidate,
  openStory,
} from '../../server/features/tasks/testing/story.ts';
import { newRound } from '../../server/testing/client.ts';
import { testServer } from '../../server/testing/server.ts';
import { findingRef, SEVERITIES } from '../../shared/findings/finding.ts';
import { copyOf } from '../../shared/handover/handover.ts';
import type { Intent, RequestKind } from '../../shared/protocol/request.ts';
import { skipIdsOf } from '../../shared/rounds/skips.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { viewRows } from '../../web/view/rows.ts';
import { Random } from './random.ts';

const server = await testServer();

const TYPES = ['round', 'roundEntry', 'finding', 'handover', 'logbook', 'task'] as const;
const NONE = { items: [], total: 0 };

/** A tablet that holds two tasks: one awaits its candidates, and the other its order check. */
async function openTablet() {
  const { plant, tablet: client, holder, command, taskId } = await deliveredStory(server);
  await holder.ack(command);
  const other = await openStory(server, plant);
  const { claim } = await other.claim(client);
  const tablet = await openTestTablet(server.fetch);
  const { deviceId, token, siteId, name } = client;
  await saveEnrolment(tablet.store, { deviceId, token, siteId, name });
  await tablet.drain();
  return {
    ...tablet,
    plant,
    client,
    toCheck: { taskId, executionId: holder.claim.execution_id, commandId: command.id },
    toPropose: { taskId: other.taskId, executionId: claim.execution_id },
  };
}
type Tablet = Awaited<ReturnType<typeof openTablet>>;

/** A body for each kind, made from what the tablet shows. Some can only be rejected. */
function bodies(random: Random, { plant, screen, toCheck, toPropose }: Tablet, roundIds: string[]) {
  const pick = <T>(...things: T[]) => random.pickOne('thing', things);
  const rarely = <T>(odd: T, usual: T) => (random.chance('odd', 0.1) ? odd : usual);
  const anyId = random.id('unknown');
  const ref = { ...newRound(plant.checklist), id: pick(...roundIds) };
  const round = rarely({ ...ref, window: { scheduleId: anyId, opensAtMs: 5 } }, ref);
  const sectionId = rarely(anyId, plant.checklist.sections[0]?.id);
  const checkId = rarely(anyId, pick(...plant.checkIds));
  const reported = { title: 'Leak', severity: pick(...SEVERITIES) };
  const open = viewRows(screen(), 'finding')
    .sort((a, b) => a.opened.atMs - b.opened.atMs)
    .map(findingRef);
  const finding = pick({ id: anyId, ...reported }, ...open, ...open);
  const entryIds = [anyId, ...viewRows(screen(), 'logbook').map(({ id }) => id)];
  const handovers = viewRows(screen(), 'handover')
    .sort((a, b) => a.atMs - b.atMs)
    .map(copyOf);
  const sheet = { sinceMs: 0, rounds: NONE, findings: NONE, outages: NONE, unsentCount: 0 };
  const given = { note: 'Quiet night', sheet };
  const unseen = { ...given, id: anyId, from: { id: plant.b.id, name: plant.b.name }, atMs: 0 };
  const skipped = viewRows(screen(), 'round').find(({ id }) => id === round.id);
  return {
    confirm: {
      ...{ round, checkId, seen: rarely([], screen().answer(round.id, checkId).seen) },
      value: pick({ status: 'ok' }, { status: 'fail' }, { reading: pick(-500, 22, 900) }, null),
      note: pick(undefined, 'Noisy'),
    },
    sign: { round, finishes: pick(true, false) },
    comment: { round, sectionId, text: 'Door open' },
    scan: { round, sectionId },
    skip: { round, reason: 'No access' },
    unskip: { round, skips: [anyId, ...skipIdsOf(skipped ?? {})] },
    vouch: { round, operatorId: plant.a.id },
    review: { round, throughSeq: 1 },
    'finding.report': reported,
    'finding.comment': { finding, note: 'Still there' },
    'finding.rate': { finding, severity: reported.severity },
    'finding.assign': { finding, assignee: 'Fitter' },
    'finding.acknowledge': { finding },
    'finding.close': { finding, note: 'Mended' },
    'finding.reopen': { finding, note: 'Back again' },
    'handover.give': given,
    // With none shown, it arrives ahead of its handover. There are too few for any to be archived.
    'handover.acknowledge': { handover: pick(...(handovers.length > 0 ? handovers : [unseen])) },
    'logbook.write': {
      ...{ note: 'Boiler 2', photos: [], happenedAtMs: pick(undefined, 1e12, 1e13) },
      revises: pick(undefined, ...entryIds.map((id) => ({ id, number: pick(1, 2) }))),
    },
    'task.open': { finding, sku: 'B-42', quantity: 1 },
    'task.propose': {
      ...toPropose,
      turn: rarely(1, 0),
      candidates: rarely([], [newCandidate('Belt')]),
    },
    // No replica holds a command, so the tablet cannot foresee the check of a wrong one.
    'task.check': { ...toCheck, matches: pick(true, false) },
    'task.read': { taskId: toCheck.taskId, revision: pick(1, 100) },
  } satisfies Partial<Record<RequestKind, unknown>>;
}

/** Without what only the server can know. */
function shown({ screen }: Tablet) {
  const rows = TYPES.flatMap((type) => viewRows(screen(), type));
  function known(key: string, value: unknown) {
    if (key === 'raised' && value) return { ...(value as object), atMs: 0, sinceMs: 0 };
    return ['seq', 'receivedAtMs', 'state', 'part'].includes(key) ? undefined : value;
  }
  return Object.fromEntries(
    rows.map((row) => {
      const key = 'stamp' in row ? row.stamp.requestId : row.id;
      return [key, JSON.parse(JSON.stringify(row, known))];
    }),
  );
}

test('T4 what a tablet shows of its unsent work is what the server then makes of it', async () => {
  const [tried, outcomes] = [new Set<string>(), new Set<string>()];
  for (let seed = 1; seed <= 3; seed++) {
    const [random, tablet] = [new Random(seed), await openTablet()];
    const { plant, screen } = tablet;
    for (let shift = 0; shift < 2; shift++) {
      const roundIds = [random.id('round'), random.id('round')];
      const kinds = Object.keys(bodies(random, tablet, roundIds)) as (keyof ReturnType<
        typeof bodies
      >)[];
      for (const kind of kinds) tried.add(kind);
      const left = [...kinds, ...kinds, ...kinds.map(() => 'confirm' as const)];
      while (left.length > 0) {
        const [kind = 'confirm'] = left.splice(random.between('kind', 0, left.length - 1), 1);
        const body = bodies(random, tablet, roundIds)[kind];
        const operatorId = random.pickOne('operator', [plant.a, plant.a, plant.b]).id;
        const result = await tablet.record({ operatorId }, [{ kind, body } as Intent]);
        expect(result, kind).toMatchObject({ saved: true });
      }
      const foreseen = shown(tablet);
      await tablet.mirror.reload();
      expect(shown(tablet), `seed ${seed}, read again from disk`).toEqual(foreseen);

      // In the order of their taps, where a drain would send the alarms first.
      const requests = screen()
        .entries()
        .flatMap(({ request, receipt }) => (receipt ? [] : request));
      const { receipts } = await tablet.client.sync(...requests);
      for (const [index, { reason }] of receipts.entries())
        outcomes.add(reason ?? requests[index]?.kind ?? '');
      expect(await tablet.drain()).toBe('sent');
      expect(
        screen()
          .entries()
          .filter((entry) => screen().liesOver(entry)),
      ).toEqual([]);
      expect(shown(tablet), `seed ${seed}`).toEqual(foreseen);
    }
  }

  const forSupervisors = ['vouch', 'review', 'finding.assign', 'finding.acknowledge'];
  const accepted = [...tried].filter((kind) => !forSupervisors.includes(kind));
  const rejected = ['not_allowed', 'wrong_round', 'unknown_check', 'wrong_value'];
  expect([...outcomes].sort()).toEqual([...accepted, ...rejected].sort());
});
