import { eq } from 'drizzle-orm';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { enrolLink } from '../../../shared/devices/api.ts';
import { LANGUAGES, type Language } from '../../../shared/words/languages.ts';
import type { Words } from '../../../shared/words/words.ts';
import { found, type UserCaller } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { wordsIn } from '../../core/words.ts';
import { addUser, setPassword } from '../../features/access/identity.ts';
import { users } from '../../features/access/tables.ts';
import { checklistVersions } from '../../features/checklists/tables.ts';
import { issueEnrolCode } from '../../features/devices/enrolment.ts';
import { operatorsOf } from '../../features/operators/operators.ts';
import type { Deps } from '../../platform/deps.ts';
import { newToken } from '../../platform/secrets.ts';
import { UserError } from '../../platform/user-error.ts';
import { addSampleSite, sampleOperators } from './sample-site.ts';

const EMAIL = 'demo@shiftcheck.example';
const TABLETS = 3;

export interface Demo {
  url: string;
  consoleLink: string;
  tabletLinks: string[];
  enrolCodes: string[];
  operators: { id: string; name: string; pin: string }[];
  checklist: { id: string; version: number; checkIds: string[] };
}

/** Makes the demo's admin and site, or finds those of an earlier demo in this database. */
async function demoSite(deps: Deps, t: Words): Promise<{ admin: UserCaller; siteId: string }> {
  const { db } = deps;
  const [user] = await db.select().from(users).where(eq(users.email, EMAIL));
  const existing = await db.select().from(sites);
  if (existing.some((site) => !site.sample)) {
    throw new UserError('This data folder holds a real site. Give the demo another with --data.');
  }
  const admin = { kind: 'user', id: user?.id ?? deps.newId(), name: t('sample.admin') } as const;
  if (!user) await addUser(db, { ...admin, email: EMAIL });
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // Every tablet of a site shows its open conflicts, and a newcomer's must start clean.
  const site = existing[0] ?? (await addSampleSite(deps, admin, timeZone, { isSettled: true, t }));
  return { admin, siteId: site.id };
}

export function prepareDemo(outer: Deps, url: string, language: Language = 'en'): Promise<Demo> {
  return outer.db.transaction(async (db) => {
    const deps = { ...outer, db };
    const { admin, siteId } = await demoSite(deps, wordsIn(language));
    const password = newToken();
    await setPassword(db, admin.id, password);

    const enrolCodes = await writeSite(deps, siteId, admin, async (write) => {
      const issued = await Promise.all(
        Array.from({ length: TABLETS }, () => issueEnrolCode(write)),
      );
      return issued.map(({ code }) => code);
    });
    const operators = await operatorsOf(db, siteId);
    // An earlier demo may have made the site in another language.
    const samples = LANGUAGES.map(wordsIn).flatMap((t) => sampleOperators(t));
    const [first] = await db
      .select()
      .from(checklistVersions)
      .where(eq(checklistVersions.siteId, siteId))
      .orderBy(checklistVersions.seq)
      .limit(1);
    const { checklistId, version, content } = found(first);
    return {
      url,
      // In the fragment, which a browser sends to no server and no log.
      consoleLink: `${url}/console/sign-in#${new URLSearchParams({ email: EMAIL, password })}`,
      tabletLinks: enrolCodes.map((code) => enrolLink(url, code)),
      enrolCodes,
      operators: operators.flatMap(({ id, name }) => {
        const sample = samples.find((each) => each.name === name);
        return sample ? [{ id, ...sample }] : [];
      }),
      checklist: { id: checklistId, version, checkIds: checksOf(content).map(({ id }) => id) },
    };
  });
}
