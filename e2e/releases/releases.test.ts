import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { withConnection } from '../../server/cli/with-database.ts';
import { restore } from '../../server/hosting/backup/restore.ts';
import { upgrade } from '../../server/hosting/upgrade/upgrade.ts';
import { appOn } from '../../server/testing/app.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { readSettled } from '../../web/store/outbox.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { waitingWork } from '../../web/view/waiting.ts';
import { loadIndexedDb } from './indexed-db.ts';

const releases = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

test('this version has been recorded', () => {
  expect(releases).toContain(manifest.version);
});

test.each(releases)(
  "S13 the database and a tablet's outbox of %s open whole, and the outbox lands",
  async (release) => {
    const folder = join(import.meta.dirname, release);
    const url = await freshDatabase({ empty: true });
    await restore(url, join(folder, 'database.dump'), (copy) => withConnection(copy, upgrade));
    const json = gunzipSync(readFileSync(join(folder, 'tablet.json.gz'))).toString();
    await loadIndexedDb(release, json);
    const unsentCount = JSON.parse(json).stores.find(({ name }) => name === 'outbox').keys.length;

    await withConnection(url, async (db) => {
      const tablet = await openTestTablet((await appOn(db)).fetch, undefined, release);
      expect(tablet.screen().unreadable).toBe(0);
      const { requests, photos } = waitingWork(tablet.screen());
      expect([requests.length, photos.length]).toEqual([unsentCount, 1]);

      expect(await tablet.drain()).toBe('sent');
      const settled = await readSettled(tablet.store, unsentCount);
      expect(settled.map(({ sha256, receipt }) => [sha256, receipt?.outcome]).reverse()).toEqual(
        requests.map(({ sha256 }) => [sha256, 'accepted']),
      );
      expect(await faultsIn(db)).toEqual([]);
    });
  },
);
