import { join } from 'node:path';
import { desc, sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { depsOn, withConnection } from '../../server/cli/with-database.ts';
import { decode, readEvents } from '../../server/core/log/read-events.ts';
import { log } from '../../server/core/log/tables.ts';
import { parseCursor } from '../../server/core/sync/cursor.ts';
import { createDeliveryWork } from '../../server/features/alerts/delivery.ts';
import { escalationWork } from '../../server/features/alerts/escalation.ts';
import { startReceiver } from '../../server/features/alerts/testing/receivers.ts';
import { auditKey } from '../../server/features/records/audit/signature.ts';
import { restore } from '../../server/hosting/backup/restore.ts';
import { prepareRestored } from '../../server/hosting/restore/prepare.ts';
import { upgrade } from '../../server/hosting/upgrade/upgrade.ts';
import type { Db } from '../../server/platform/database.ts';
import { appOn } from '../../server/testing/app.ts';
import { apiClient } from '../../server/testing/client.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { EVENTS } from '../../shared/events/catalogue.ts';
import { sync } from '../../shared/protocol/api.ts';
import { DAY_MS } from '../../shared/time.ts';

type Last = { siteId: string; seq: number; atMs: number; hash: string };

/** Opens the database of 0.1.0, and gives the last event that 0.1.0 wrote. */
async function withRelease(
  prepare: (db: Db) => Promise<unknown>,
  work: (db: Db, last: Last) => Promise<void>,
) {
  const url = await freshDatabase({ empty: true });
  await restore(url, join(import.meta.dirname, '0.1.0', 'database.dump'), async () => {});
  await withConnection(url, async (db) => {
    const [last] = await db.select().from(log).orderBy(desc(log.seq)).limit(1);
    await prepare(db);
    await work(db, last as Last);
  });
}

test('S10 an upgrade from 0.1.0 vouches once for its rows, and leaves its events readable', () =>
  withRelease(upgrade, async (db, last) => {
    await upgrade(db);
    const events = (await db.select().from(log).orderBy(log.seq)).map(decode);
    // Whether its notes are of the last week depends on the day of the run.
    const added = events.slice(last.seq - 1).filter(({ type }) => type !== 'notice.raised');
    expect(added).toMatchObject([{ hash: last.hash }, { type: 'site.baselined' }]);
    for (const { type, data } of events) expect(EVENTS[type].data.parse(data), type).toEqual(data);
    expect(await faultsIn(db)).toEqual([]);

    await db.execute(sql`update outages set reason = 'Forged'`);
    expect(await faultsIn(db)).toEqual([
      expect.stringMatching(`^outages/.* was altered after event ${last.seq + 1} `),
    ]);
  }));

test('S12 a cursor from before the baseline goes on, and is sent no row again', () =>
  withRelease(upgrade, async (db, { seq, hash }) => {
    await db.execute(sql`
      update devices set token_sha256 = encode(sha256('token'), 'hex')
      where id = (select id from devices where revoked_at_ms is null limit 1)`);
    const tablet = apiClient((await appOn(db)).fetch, {}, { authorization: 'Bearer token' });
    const body = { cursor: `${seq}.${hash}.${seq}.0`, requests: [] };
    const { reset, changes, cursor } = await tablet.call(sync, { body });
    expect([reset, changes]).toEqual([false, []]);
    expect(parseCursor(cursor).position).toBeGreaterThan(seq);
  }));

test('S10 a restored backup of 0.1.0 gets a baseline, which does not hide its age', () =>
  withRelease(
    (db) => prepareRestored(depsOn(db), undefined),
    async (db, { siteId, atMs }) => {
      expect(await readEvents(db, siteId, ['site.baselined', 'site.restored'])).toMatchObject([
        { type: 'site.baselined' },
        { type: 'site.restored', data: { backupAtMs: atMs } },
      ]);
      expect(await faultsIn(db)).toEqual([]);
    },
  ));

// Auditors keep the key for years, so no later version may work out another.
const KEPT_FINGERPRINT = '4c7e866fe8199b71ed6c0e918ffb25482f5001ce6b9c14368753cb91c265fcb2';

test.for([
  { way: 'an upgrade', prepare: upgrade },
  { way: 'a restore', prepare: (db: Db) => prepareRestored(depsOn(db), undefined) },
])("S10 a site's audit key is the same after $way", ({ prepare }) =>
  withRelease(prepare, async (db, { siteId }) => {
    expect((await auditKey(db, siteId)).fingerprint).toBe(KEPT_FINGERPRINT);
  }),
);

test('an upgrade sends the alert that was waiting, and escalates nothing old', async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const leak = { seq: 1, type: 'finding.opened', subject: null, atMs: 0, text: 'Leak', url: '' };
  const alerts = [leak];
  const message = { id: 'waiting', atMs: 0, language: 'en', title: 'Leak', url: '', alerts };
  const target = { type: 'slack', url: receiver.origin };
  async function upgradeWithChannel(db: Db) {
    await db.execute(sql`
      insert into alert_channels (site_id, id, name, kinds, language, target, signing_secret, cursor, message)
      select id, id, 'Duty', '["finding.opened"]', 'en', ${JSON.stringify(target)}::text::jsonb,
        'whsec_c2VjcmV0', head_seq, ${JSON.stringify(message)}::text::json from sites`);
    await db.execute(
      sql`update findings set finding = finding || '{"severity": "high", "attention": "new"}'`,
    );
    await upgrade(db);
  }

  await withRelease(upgradeWithChannel, async (db, last) => {
    const { deps, clock } = await appOn(db);
    clock.nowMs = last.atMs + DAY_MS;
    const [running, delivery] = [new AbortController().signal, createDeliveryWork()];
    async function escalations() {
      await escalationWork.run(deps, running);
      return readEvents(db, last.siteId, ['finding.escalated']);
    }
    expect(await escalations()).toEqual([]);
    await delivery.run(deps, running);
    await delivery.settle();
    expect(receiver.posts).toMatchObject([{ headers: { 'webhook-id': message.id } }]);

    // The findings are of a kind that is escalated: only their age kept them back.
    await db.execute(sql`update alert_channels set escalates_after_seq = 0`);
    expect(await escalations()).not.toEqual([]);
  });
});
