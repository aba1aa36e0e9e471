// Alerts follow a site's log, so a trouble of the server is logged in each site that asks for them.
import { sql } from 'drizzle-orm';
import { type Trouble, troublesOf } from '../../../shared/storage/troubles.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { type Spell, serverStorage } from '../storage/tables.ts';
import { alertChannels } from './tables.ts';

/** A copy is behind for a moment after every start. */
export const TROUBLE_LASTS_MS = MINUTE_MS;
/** A trouble that comes back within this long is the same one. */
export const TROUBLE_ENDS_MS = 10 * MINUTE_MS;

function nextSpell(trouble: Trouble, spells: Spell[], nowMs: number): Spell {
  const last = spells.find((spell) => spell.trouble === trouble);
  // One that has lasted a day begins again, as a reminder.
  const goesOn = last && Math.abs(nowMs - last.sinceMs) < DAY_MS;
  return { trouble, sinceMs: nowMs, toldSiteIds: [], ...(goesOn && last), seenAtMs: nowMs };
}

export const serverTroublesWork: TimedWork = {
  name: 'server troubles',
  everyMs: 15 * SECOND_MS,
  async run(deps, stopping) {
    const { db } = deps;
    const nowMs = deps.now();
    const [stored] = await db.select().from(serverStorage);
    const troubles = stored ? troublesOf(stored.status) : [];
    if (!stored || troubles.length + stored.spells.length === 0) return;

    const recent = stored.spells.filter(({ seenAtMs }) => nowMs - seenAtMs < TROUBLE_ENDS_MS);
    // One that passed before anyone was told is forgotten, so that two restarts add up to no alert.
    const spells = recent.filter(
      ({ trouble, toldSiteIds }) =>
        toldSiteIds.length > 0 && !troubles.some((present) => present.trouble === trouble),
    );
    const listening = await db
      .selectDistinct({ siteId: alertChannels.siteId })
      .from(alertChannels)
      .where(sql`${alertChannels.kinds} @> '["server.troubled"]'`);
    for (const data of troubles) {
      const spell = nextSpell(data.trouble, recent, nowMs);
      spells.push(spell);
      if (nowMs - spell.sinceMs < TROUBLE_LASTS_MS) continue;
      const untold = listening
        .map(({ siteId }) => siteId)
        .filter((id) => !spell.toldSiteIds.includes(id));
      const told = await writeEachSite(deps, data.trouble, untold, stopping, async ({ append }) =>
        append({ type: 'server.troubled', data }),
      );
      spell.toldSiteIds.push(...told);
    }
    await db.update(serverStorage).set({ spells });
  },
};
