import { eq } from 'drizzle-orm';
import { logbook } from '../../../server/features/logbook/tables.ts';
import { standing } from '../../../shared/logbook/kinds.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { gatherLogbook } from '../../../web/tablet/logbook/handover.ts';
import { viewLogbook } from '../../../web/tablet/logbook/view.ts';
import { writeIntent } from '../../../web/ui/logbook/write-intent.ts';
import type { Feature } from '../feature.ts';
import { ensure, short } from '../invariant.ts';
import type { SimTablet } from '../tablet.ts';
import type { World } from '../world.ts';

const NOTHING_ERASED = 'the logbook keeps each revision once, after those that it corrects';
const HANDED_OVER = 'a logbook entry has been handed over, or is on the next sheet';

const NONE = { items: [], total: 0 };

/** Entries written, corrected and struck out on any tablet, and gathered into handovers. */
export default function keepingTheLogbook(world: World): Feature {
  const { random } = world;
  /** By each correction's id, the revisions that its writer had on screen. */
  const seenBy = new Map<string, string[]>();

  function write(tablet: SimTablet): void {
    const entries = tablet.screen ? viewLogbook(tablet.screen) : [];
    const revises = entries.length > 0 && random.chance('revise', 0.5);
    const entry = revises ? random.pickOne('entry', entries) : undefined;
    const photos = random.chance('with a photo', 0.2) ? [world.newPhoto()] : [];
    const hoursAgo = random.pickOne('hours ago', [0, 0, 1, 30, -1]);
    const fields = {
      note: `Entry ${world.requests.size} 锅炉`,
      photos: photos.map(({ sha256 }) => sha256),
      happenedAtMs: hoursAgo ? world.nowMs - hoursAgo * HOUR_MS : undefined,
    };
    const revising = entry && { entry, strike: random.chance('strike', 0.3) };
    const { request } = tablet.tap(writeIntent(fields, revising), photos);
    seenBy.set(request.requestId, entry?.revisions.map(({ stamp }) => stamp.requestId) ?? []);
  }

  /** The handovers feature acknowledges it. */
  function handOver(tablet: SimTablet): void {
    if (!tablet.screen) return;
    const lists = { rounds: NONE, findings: NONE, outages: NONE };
    const sheet = { ...lists, sinceMs: 0, unsentCount: 0, logbook: gatherLogbook(tablet.screen) };
    tablet.tap({ kind: 'handover.give', body: { note: '', sheet } });
  }

  return {
    actions: {
      'write in the logbook': { weight: 4, run: write },
      'hand the logbook over': { weight: 1, run: handOver },
    },

    async checkServer() {
      const records = await world.database.db
        .select()
        .from(logbook)
        .where(eq(logbook.siteId, world.siteId));
      const logged = world.server.events.filter(({ type }) => type === 'request.logbook.write');
      for (const { requestId, subject } of logged) {
        const { revisions = [] } = records.find(({ id }) => id === subject)?.entry ?? {};
        const ids = revisions.map(({ stamp }) => stamp.requestId);
        const place = ids.indexOf(requestId ?? '');
        const [revision, intent] = [revisions[place], world.requests.get(requestId ?? '')?.intent];
        const name = `Revision ${short(requestId)}`;
        ensure(
          intent?.kind === 'logbook.write' && revision?.note === intent.body.note,
          NOTHING_ERASED,
          `${name} is not on record as it was written.`,
        );
        ensure(
          [requestId, ...(seenBy.get(requestId ?? '') ?? [])].every(
            (id) => ids.lastIndexOf(id ?? '') <= place,
          ),
          NOTHING_ERASED,
          `${name} is there twice, or before one that it corrects.`,
        );
        ensure(
          revision.keeps?.includes('happenedAtMs') ||
            revision.happenedAtMs <= trustedTimeMs(revision.stamp),
          NOTHING_ERASED,
          `${name} happened after it was written.`,
        );
      }
    },

    checkAtRest(tablet, screen) {
      const read = [...world.requests.values()].flatMap(({ intent, saved }) =>
        intent.kind === 'handover.acknowledge' && saved !== false
          ? (intent.body.handover.sheet.logbook?.ids ?? [])
          : [],
      );
      const shown = new Set([...read, ...gatherLogbook(screen).ids]);
      for (const entry of viewLogbook(screen)) {
        const { requestId } = standing(entry).stamp;
        ensure(shown.has(requestId), HANDED_OVER, `${tablet.name} leaves out ${short(requestId)}.`);
        if (read.includes(requestId)) world.count('work', 'logbook entry handed over');
      }
    },
  };
}
