import { and, eq } from 'drizzle-orm';
import type { Endpoint } from '../../../shared/api/endpoint.ts';
import { wallClock, wallDate } from '../../../shared/time.ts';
import { readSite } from '../../core/sites/site.ts';
import type { Db } from '../../platform/database.ts';
import { fileNameOf } from '../../platform/http/attachment.ts';
import { checklists } from '../checklists/tables.ts';
import { rounds } from '../rounds/tables.ts';

/** The parameters of a path and its query. */
export interface Asked {
  siteId: string;
  checklistId?: string;
  roundId?: string;
  from?: string;
  to?: string;
}

/** What it is, of which site and checklist, and when: `log-sheet_North_Boilers_2026-03-01_2026-03-31.xlsx`. */
export async function fileName(db: Db, { path }: Endpoint, asked: Asked): Promise<string> {
  const { siteId, roundId, from, to } = asked;
  const [stem, extension = ''] = path.slice(path.lastIndexOf('/') + 1).split('.');
  const { name, timeZone } = await readSite(db, siteId);
  const [round] = roundId
    ? await db
        .select()
        .from(rounds)
        .where(and(eq(rounds.siteId, siteId), eq(rounds.id, roundId)))
    : [];
  const checklistId = round?.checklistId ?? asked.checklistId;
  const [checklist] = checklistId
    ? await db
        .select()
        .from(checklists)
        .where(and(eq(checklists.siteId, siteId), eq(checklists.id, checklistId)))
    : [];
  const when = round
    ? [wallDate(round.atMs, timeZone), wallClock(round.atMs, timeZone).time]
    : [from, to];
  return fileNameOf([stem, name, checklist?.title, ...when], extension);
}
