import { afterAll } from 'vitest';
import { setUp } from '../../shared/access/api.ts';
import { issueSetupToken } from '../app/setup.ts';
import { connect } from '../platform/database.ts';
import { ADMIN } from './admin.ts';
import { appOn } from './app.ts';
import { apiClient } from './client.ts';
import { createPlant } from './plant.ts';
import { freshDatabase } from './postgres.ts';

/** The app on a database of its own, with no port. Await it at the top of a test file. */
export async function testServer() {
  const url = await freshDatabase();
  const database = connect(url);
  afterAll(() => database.close());

  const { deps, clock, fetch } = await appOn(database.db);

  const admin = apiClient(fetch);
  const token = (await issueSetupToken(deps)) ?? '';
  const site = { name: 'First site', timeZone: 'UTC' };
  await admin.call(setUp, { body: { ...ADMIN, token, site, sampleRounds: false } });
  return {
    url,
    deps,
    clock,
    fetch,
    admin,
    plant: (timeZone?: string) => createPlant(admin, timeZone),
  };
}
