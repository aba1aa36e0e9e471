import { isDeepStrictEqual } from 'node:util';
import { and, eq } from 'drizzle-orm';
import { findingEntries, findings, isOpen } from '../../../server/features/findings/tables.ts';
import { findingAsSeen } from '../../../shared/findings/finding.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { viewFindings } from '../../../web/tablet/findings/view.ts';
import { noteIntent } from '../../../web/ui/findings/note-intent.ts';
import type { Feature } from '../feature.ts';
import { APPLIED_ONCE, ensure, SCREENS_AGREE, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const FILED = 'S7 every abnormal answer is in a finding';

/** Findings opened by answers and by hand, and all that is done to them from either side. */
export default function findingWork(world: World): Feature {
  const { random } = world;
  const { db } = world.database;
  const openFindings = () =>
    db
      .select()
      .from(findings)
      .where(and(eq(findings.siteId, world.siteId), isOpen));

  function choose(tablet: SimTablet, asSupervisor = false): Intent {
    const known = tablet.screen ? [...viewFindings(tablet.screen).byId.values()] : [];
    if (known.length === 0 || random.chance('new finding', 0.2)) {
      return { kind: 'finding.report', body: { title: 'Door sticks', severity: 'low' } };
    }
    const shown = random.pickOne('finding', known);
    const asSeen = findingAsSeen(shown);
    const remarks = { note: 'Looked at it 已查看', photos: [] };
    const forSupervisors: Intent[] = [
      { kind: 'finding.acknowledge', body: asSeen },
      { kind: 'finding.assign', body: { ...asSeen, assignee: 'Fitter' } },
      { kind: 'finding.set_due', body: { ...asSeen, due: '2030-01-31' } },
      { kind: 'finding.link', body: { ...asSeen, workOrder: { number: 'WO-7' } } },
      { kind: 'finding.send', body: asSeen },
    ];
    const intents: Intent[] = [
      noteIntent('comment', shown, remarks),
      noteIntent(shown.closed ? 'reopen' : 'close', shown, remarks),
      { kind: 'finding.rate', body: { ...asSeen, severity: 'high' } },
      ...(asSupervisor ? forSupervisors : []),
    ];
    return random.pick(
      'request',
      intents,
      intents.map(({ kind }) => kind),
    );
  }

  function actInConsole(tablet: SimTablet): void {
    const requests = [world.consoleRequest(world.newRequest(choose(tablet, true)))];
    world.spawn(world.console(submitRequests, { body: { requests } }));
  }

  return {
    actions: {
      'act on a finding': { weight: 5, run: (tablet) => tablet.tap(choose(tablet)) },
      'act on a finding in the console': { weight: 2, run: actInConsole },
    },

    async checkServer() {
      const rows = await db
        .select()
        .from(findingEntries)
        .where(eq(findingEntries.siteId, world.siteId));
      const entriesOf = (requestId: string | null, isWanted: (kind: string) => boolean) =>
        rows.filter(({ entry }) => entry.stamp.requestId === requestId && isWanted(entry.kind))
          .length;

      for (const { type, requestId } of world.server.events) {
        const intent = world.requests.get(requestId ?? '')?.intent;
        if (type.startsWith('request.finding.')) {
          const count = entriesOf(requestId, () => true);
          ensure(count === 1, APPLIED_ONCE, `${short(requestId)} is in findings ${count} times.`);
        } else if (type === 'request.confirm' && intent?.kind === 'confirm') {
          if (!isDeepStrictEqual(intent.body.value, { status: 'fail' })) continue;
          const count = entriesOf(requestId, (kind) => kind === 'sighting');
          ensure(
            count === 1,
            FILED,
            `${short(requestId)} failed its check, and was sighted ${count} times.`,
          );
        }
      }
    },

    async checkAtRest(tablet, screen) {
      const { open, untold } = viewFindings(screen);
      const ids = (list: { id: string }[]) => list.map(({ id }) => id).sort();
      ensure(
        isDeepStrictEqual(ids(open), ids(await openFindings())),
        SCREENS_AGREE,
        `${tablet.name}'s open findings differ.`,
      );
      ensure(
        untold.size === 0,
        SCREENS_AGREE,
        `${tablet.name} still says that nobody has been told.`,
      );
    },
  };
}
