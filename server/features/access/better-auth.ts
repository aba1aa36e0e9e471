import type { BetterAuthOptions, DBAdapter, Where } from 'better-auth';
import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { API_ROOT } from '../../../shared/api/endpoint.ts';
import type { Db } from '../../platform/database.ts';
import { secret, sha256Sync } from '../../platform/secrets.ts';
import { accounts, sessions, users, verifications } from './tables.ts';

interface Operation {
  model: string;
  where?: Where[];
  data?: { token?: string };
}

/** better-auth stores session tokens as they are, so a copy of the database would sign anyone in. */
function hashingSessionTokens(adapter: DBAdapter): DBAdapter {
  function hashed<Run>(run: Run): Run {
    const operate = run as (operation: Operation) => Promise<unknown>;
    return (async ({ model, where, data, ...rest }: Operation) => {
      const token = data?.token ?? where?.find(({ field }) => field === 'token')?.value;
      if (model !== 'session' || typeof token !== 'string')
        return operate({ ...rest, model, where, data });
      const value = sha256Sync(token);
      const result = await operate({
        ...rest,
        model,
        where: where?.map((clause) => (clause.field === 'token' ? { ...clause, value } : clause)),
        data: data && { ...data, token: value },
      });
      return result instanceof Object && 'token' in result ? { ...result, token } : result;
    }) as Run;
  }
  return {
    ...adapter,
    create: hashed(adapter.create),
    findOne: hashed(adapter.findOne),
    findMany: hashed(adapter.findMany),
    update: hashed(adapter.update),
    delete: hashed(adapter.delete),
    transaction: (work) =>
      adapter.transaction((inner) => work(hashingSessionTokens(inner as DBAdapter))),
  };
}

/** What passwords and single sign-on share, so that either gives the same kind of session. */
export async function authOptions(db: Db, origin: string): Promise<BetterAuthOptions> {
  const schema = { users, sessions, accounts, verifications };
  const adapter = drizzleAdapter(db, { provider: 'pg', usePlural: true, schema });
  return {
    baseURL: origin,
    basePath: `${API_ROOT}/sso`,
    secret: await secret(db, 'sessions'),
    database: (options: BetterAuthOptions) => hashingSessionTokens(adapter(options)),
    // A session ends a week after sign-in, however much it is used.
    session: { disableSessionRefresh: true },
    advanced: {
      cookiePrefix: 'shiftcheck',
      database: { generateId: 'uuid' },
      disableOriginCheck: false,
    },
    // Its limiter trusts X-Forwarded-For. Ours is in platform/attempts.ts.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { disabled: true },
  };
}
