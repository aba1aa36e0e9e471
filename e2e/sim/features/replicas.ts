import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { FEEDS } from '../../../server/app/sync/features.ts';
import { pull } from '../../../server/core/sync/pull.ts';
import { sealsOf } from '../../../server/core/sync/seals.ts';
import { outlineVersions, readVersion } from '../../../server/features/checklists/versions.ts';
import { photos } from '../../../server/features/photos/tables.ts';
import { sealRows } from '../../../server/features/restores/seal-rows.ts';
import { versionNamed } from '../../../shared/answers/round-ref.ts';
import { REPLICATED_ROWS } from '../../../shared/protocol/kinds.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { checklistVersion } from '../../../web/view/rounds.ts';
import { waitingWork } from '../../../web/view/waiting.ts';
import type { Feature } from '../feature.ts';
import { ensure, ONE_RECEIPT, SCREENS_AGREE, short } from '../invariant.ts';
import type { World } from '../world.ts';

/** Tablets sync, and end up holding every type of row just as a new tablet would get it. */
export default function replicas(world: World): Feature {
  const { db } = world.database;
  return {
    actions: {
      'drain from the page': { weight: 18, run: (tablet) => world.spawn(tablet.drain('page')) },
      'drain from the worker': { weight: 10, run: (tablet) => world.spawn(tablet.drain('worker')) },
    },

    async checkAtRest(tablet, screen) {
      const { siteId } = world;
      ensure(waitingWork(screen).count === 0, SCREENS_AGREE, `${tablet.name} shows work waiting.`);

      const seals = await sealsOf(db);
      const caller = { kind: 'tablet', siteId, id: screen.link?.deviceId ?? '', name: '' } as const;
      const { changes } = await pull(db, {
        feeds: FEEDS,
        siteId,
        protocol: PROTOCOL,
        cursor: undefined,
        written: undefined,
        pageRows: 100_000,
        present: async (snapshot, rows) => sealRows(snapshot, seals, caller, rows),
      });
      for (const { type, key, row } of changes) {
        const same = isDeepStrictEqual(
          screen.row(type, key) ?? null,
          JSON.parse(JSON.stringify(row)),
        );
        ensure(same, SCREENS_AGREE, `${tablet.name}'s ${type} ${short(key)} differs.`);
      }
      for (const { name: type } of REPLICATED_ROWS) {
        const fed = changes.filter((change) => change.type === type);
        ensure(
          type === 'checklistVersion' || screen.rows(type).length <= fed.length,
          SCREENS_AGREE,
          `${tablet.name} has a ${type} that the server has not.`,
        );
      }
      // A version that has gone out of use stays for a while, but must still be the server's.
      const versions = await outlineVersions(db, siteId, [world.checklistId]);
      for (const held of screen.rows('checklistVersion')) {
        const { id: checklistId, version: checklistVersion, digest: checklistDigest } = held;
        const named = versionNamed(versions, { checklistId, checklistVersion, checklistDigest });
        const stored = named && (await readVersion(db, siteId, checklistId, named.version));
        ensure(
          isDeepStrictEqual(held.sections, stored?.sections),
          SCREENS_AGREE,
          `${tablet.name} has a version ${held.version} that the server has not.`,
        );
      }
      for (const { id, checklistId, checklistVersions } of screen.rows('round')) {
        ensure(
          checklistVersions.every((version) => checklistVersion(screen, checklistId, version)),
          SCREENS_AGREE,
          `${tablet.name} lacks a checklist version that round ${short(id)} names.`,
        );
      }

      const stored = await db.select().from(photos).where(eq(photos.siteId, siteId));
      for (const { sha256 } of world
        .requestsOf(tablet)
        .flatMap((request) => (request.saved && request.photos) || [])) {
        ensure(
          stored.some((photo) => photo.sha256 === sha256),
          ONE_RECEIPT,
          `Photo ${short(sha256)} from ${tablet.name} is not on the server.`,
        );
        world.count('work', 'photo at rest');
      }
    },
  };
}
