import { and, eq, sql } from 'drizzle-orm';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { FindingRef } from '../../../shared/findings/finding.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { ScheduleWindow } from '../../../shared/windows/window.ts';
import type { Words } from '../../../shared/words/words.ts';
import { found, type UserCaller } from '../../core/api/route.ts';
import { type Actor, type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { submit } from '../../core/sync/submit.ts';
import { findings } from '../../features/findings/tables.ts';
import type { Deps } from '../../platform/deps.ts';
import { INTAKE } from '../sync/features.ts';
import type { BoilerChecklists } from './boiler-checklists.ts';

export interface Walker {
  operatorId: string;
  name: string;
  tablet: { id: string; name: string };
  unverified?: boolean;
}

/** The sample site as its history begins. */
export interface Sample {
  /** Where the history ends. */
  nowMs: number;
  newId(): string;
  /** All of the site's text is in one language. */
  t: Words;
  admin: UserCaller;
  /** The chiller plant's first version. */
  checklist: ChecklistVersion;
  boilerHouse: Record<keyof BoilerChecklists, ChecklistVersion>;
  walkers: Walker[];
  /** The one of them who is in the boiler crew. */
  boilerOperator: Walker;
  /** The supervisor has settled its one conflict. */
  isSettled: boolean;
  /** The windows that have closed by `nowMs`, latest first. */
  shifts: ScheduleWindow[];
  days: ScheduleWindow[];
  weeks: ScheduleWindow[];
}

/** One write to the site, made with the server's clock set to `atMs`. */
export interface Scene {
  atMs: number;
  actor: Actor;
  write(write: SiteWrite): Promise<unknown>;
}

export type Step = (sample: Sample) => Scene[];

export type Tap = Intent & { createdAtMs: number; requestId?: string };

/** The operators take turns. */
export function walkerOf({ walkers }: Sample, turn: number): Walker {
  return found(walkers[turn % walkers.length]);
}

export function actorOf(from: Walker | UserCaller): Actor {
  return 'tablet' in from ? { kind: 'tablet', ...from.tablet } : from;
}

/** Requests that arrive together at `atMs`, from a tablet or from the console. */
export function requestScene(from: Walker | UserCaller, atMs: number, taps: Tap[]): Scene {
  const walker = 'tablet' in from ? from : undefined;
  const { operatorId = null, tablet, unverified } = walker ?? {};
  return {
    atMs,
    actor: actorOf(from),
    async write(write) {
      const arrivals = taps.map(({ requestId = write.newId(), ...tap }) =>
        arrive({ requestId, schema: 1, operatorId, unverified, ...tap }),
      );
      const { receipts } = await submit(INTAKE, write, { tablet }, arrivals);
      const rejected = receipts.find(({ outcome }) => outcome === 'rejected');
      if (rejected) throw new Error(`A sample request was rejected: ${JSON.stringify(rejected)}`);
    },
  };
}

export async function findingTitled({ tx, site }: SiteWrite, title: string): Promise<FindingRef> {
  const [row] = await tx
    .select()
    .from(findings)
    .where(and(eq(findings.siteId, site.id), sql`finding->>'title' = ${title}`));
  const { id, severity } = found(row).finding;
  return { id, title, severity };
}

export async function play(deps: Deps, siteId: string, scenes: Scene[]): Promise<void> {
  for (const { atMs, actor, write } of scenes.toSorted((a, b) => a.atMs - b.atMs)) {
    await writeSite({ ...deps, now: () => atMs }, siteId, actor, write);
  }
}
