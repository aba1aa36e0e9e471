import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { Site } from '../../../shared/sites/api.ts';
import { DAY_MS, wallDate } from '../../../shared/time.ts';
import type { Words } from '../../../shared/words/words.ts';
import { found, type UserCaller } from '../../core/api/route.ts';
import { type SiteWrite, SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { wordsIn } from '../../core/words.ts';
import { addSite } from '../../features/members/add-site.ts';
import { createOperator } from '../../features/operators/operators.ts';
import { publish } from '../../features/publishing/publish.ts';
import { logMissedRounds } from '../../features/windows/missed.ts';
import type { Deps } from '../../platform/deps.ts';
import { boilerChecklists } from './boiler-checklists.ts';
import { boilerScenes } from './boiler-rounds.ts';
import { chillerPlantSample, serverRoomSample } from './checklists.ts';
import { equipmentScenes } from './equipment.ts';
import { handoverScenes } from './handovers.ts';
import { logbookScenes } from './logbook.ts';
import { plantScenes } from './plant.ts';
import { roundScenes } from './rounds.ts';
import { play, type Sample, type Step, type Walker } from './scenes.ts';
import { addSampleSchedules } from './schedules.ts';
import { taskScenes } from './tasks.ts';

const HISTORY_MS = 14 * DAY_MS;
/** Long enough for the contractor to see the quarterly test through. */
const CONTRACT_MS = 70 * DAY_MS;

/** Each adds its scenes to the history, and all are then played in order of time. */
const STEPS: Step[] = [
  equipmentScenes,
  plantScenes,
  roundScenes,
  boilerScenes,
  logbookScenes,
  handoverScenes,
  taskScenes,
];

export interface SampleChecklists {
  serverRoom: ChecklistVersion;
  chillerPlant: ChecklistVersion;
}

export function sampleOperators(t = wordsIn('en')): { name: string; pin: string }[] {
  return [
    { name: t('sample.operator', { letter: 'A' }), pin: '1111' },
    { name: t('sample.operator', { letter: 'B' }), pin: '2222' },
  ];
}

export function addSampleChecklists(
  deps: Deps,
  admin: UserCaller,
  siteId: string,
  t: Words,
): Promise<SampleChecklists> {
  return writeSite(deps, siteId, admin, async (write) => ({
    serverRoom: await publish(write, deps.newId(), 0, serverRoomSample(deps.newId, t)),
    chillerPlant: await publish(write, deps.newId(), 0, chillerPlantSample(deps.newId, t)),
  }));
}

/** Operator B and the contractor are the boiler crew. The contractor has walked no round yet. */
async function addPeople(
  write: SiteWrite,
  t: Words,
  endDate: string,
): Promise<Pick<Sample, 'walkers' | 'boilerOperator'>> {
  const crews = [t('sample.crew')];
  const walkers: Walker[] = [];
  for (const [at, { name, pin }] of sampleOperators(t).entries()) {
    // Never enrolled, so nobody waits for it or finds it silent.
    const tablet = { id: write.newId(), name: t('sample.tablet', { number: at + 1 }) };
    const { id } = await createOperator(write, name, pin, at === 1 ? { crews } : {});
    walkers.push({ operatorId: id, name, tablet });
  }
  await createOperator(write, t('sample.contractor'), '3333', { crews, endDate });
  return { walkers, boilerOperator: found(walkers[1]) };
}

/** A site of its own, so that nothing generated ever mixes with a real site's records. */
export async function addSampleSite(
  deps: Deps,
  admin: UserCaller,
  timeZone: string,
  { isSettled = false, t = wordsIn('en') } = {},
): Promise<Site> {
  const nowMs = deps.now();
  const past = { ...deps, now: () => nowMs - HISTORY_MS };
  const site = await addSite(past, admin, { name: t('sample.site'), timeZone }, true);
  const { chillerPlant } = await addSampleChecklists(past, admin, site.id, t);
  const sample = await writeSite(past, site.id, admin, async (write): Promise<Sample> => {
    const { newId } = deps;
    const { daily, weekly, quarterly } = boilerChecklists(newId, t);
    const boilerHouse = {
      daily: await publish(write, newId(), 0, daily),
      weekly: await publish(write, newId(), 0, weekly),
      quarterly: await publish(write, newId(), 0, quarterly),
    };
    const plant = { nowMs, newId, t, admin, checklist: chillerPlant, boilerHouse, isSettled };
    const people = await addPeople(write, t, wallDate(nowMs + CONTRACT_MS, timeZone));
    return { ...plant, ...people, ...(await addSampleSchedules(write, plant, timeZone)) };
  });
  await play(
    deps,
    site.id,
    STEPS.flatMap((step) => step(sample)),
  );
  await writeSite(deps, site.id, SYSTEM, logMissedRounds);
  return site;
}
