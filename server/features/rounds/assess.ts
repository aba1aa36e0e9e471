import { type SQL, sql } from 'drizzle-orm';
import type { Value } from '../../../shared/checklists/value.ts';
import { assessRound, type Walked } from '../../../shared/rounds/assess.ts';
import { askedAtMs, outagesOf, timeZoneOf } from '../../../shared/rounds/circumstances.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { found } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { type Catalogue, catalogue } from '../checklists/catalogue.ts';
import { outagesBetween } from '../outages/outages.ts';
import { schedulesOf, timeZoneHistory } from '../schedules/schedules.ts';
import { rounds } from './tables.ts';

/** All that `assessRound` needs of a round, but its answers. */
export type Setting = Omit<Walked, 'valueOf' | 'isAbnormal' | 'enteredFor'>;

/** Reads what a site's rounds have in common, once, for work that meets many of them. */
export async function roundSettings(
  db: Db,
  siteId: string,
  nowMs: number,
  versionOf: Catalogue = catalogue(db, siteId),
): Promise<(round: Round) => Promise<Setting>> {
  const [outages, schedules, siteZoneAt] = await Promise.all([
    outagesBetween(db, siteId, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    schedulesOf(db, siteId),
    timeZoneHistory(db, siteId),
  ]);
  return async (round) => {
    const checklists = [];
    for (const version of round.checklistVersions) {
      checklists.push(found(await versionOf(round.checklistId, version)).checklist);
    }
    const schedule = schedules.find(({ id }) => id === round.window?.scheduleId);
    return {
      round,
      checklists,
      outages: outagesOf(round, outages, nowMs),
      timeZone: timeZoneOf(round, schedule) ?? siteZoneAt(askedAtMs(round)),
    };
  };
}

export interface Given {
  /** By check id. */
  values: Record<string, Value>;
  abnormalIds: string[];
  conflictIds: string[];
  /** The version that each was given on. It is empty for a round that has only one. */
  versions: Record<string, number>;
}

/** A column for a query of `rounds`. One value a round costs the driver far less than a row an answer. */
export const givenInRound: SQL<Given> = sql`(
  select json_build_object(
    'values', coalesce(json_object_agg(check_id, value), '{}'),
    'abnormalIds', coalesce(json_agg(check_id) filter (where abnormal), '[]'),
    'conflictIds', coalesce(json_agg(check_id) filter (where ${hasConflict}), '[]'),
    'versions', coalesce(json_object_agg(check_id, standing -> -1 -> 'checklistVersion')
      filter (where ${rounds}.round->'checklistVersions'->1 is not null), '{}'))
  from ${answers} as a where a.site_id = ${rounds}.site_id and a.round_id = ${rounds}.id)`;

export function assessGiven(
  setting: Setting,
  { values, abnormalIds, conflictIds, versions }: Given,
): ReturnType<typeof assessRound> {
  return assessRound({
    ...setting,
    valueOf: (checkId) => values[checkId] ?? null,
    isAbnormal: (checkId) => abnormalIds.includes(checkId),
    enteredFor(checkId) {
      const [value, checklistVersion] = [values[checkId], versions[checkId]];
      if (value === undefined) return undefined;
      return { value, checklistVersion, inConflict: conflictIds.includes(checkId) };
    },
  });
}
