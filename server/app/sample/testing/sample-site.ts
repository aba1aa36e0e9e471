import { randomUUID } from 'node:crypto';
import { found } from '../../../core/api/route.ts';
import { users } from '../../../features/access/tables.ts';
import { connect } from '../../../platform/database.ts';
import { createLogger } from '../../../platform/logger.ts';
import { zoneWhereItIs } from '../../../testing/time-zone.ts';
import { addSampleSite } from '../sample-site.ts';

/**
 * Gives the first user of a running server a sample site, and the address of its console. By default
 * its day shift is under way and not yet due, and its clocks differ from the test's browser's.
 */
export async function sampleConsoleUrl(
  server: { url: string; databaseUrl: string },
  timeZone = zoneWhereItIs(9),
) {
  const { db, close } = connect(server.databaseUrl, 1);
  try {
    const deps = { db, logger: createLogger('silent'), now: Date.now, newId: randomUUID };
    const { id, name } = found((await db.select().from(users).orderBy(users.createdAt))[0]);
    const site = await addSampleSite(deps, { kind: 'user', id, name }, timeZone);
    return `${server.url}/console/sites/${site.id}`;
  } finally {
    await close();
  }
}
