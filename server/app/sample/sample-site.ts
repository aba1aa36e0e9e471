import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { Site } from '../../../shared/sites/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { UserCaller } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { wordsIn } from '../../core/words.ts';
import { addSite } from '../../features/members/add-site.ts';
import { createOperator } from '../../features/operators/operators.ts';
import { publish } from '../../features/publishing/publish.ts';
import type { Deps } from '../../platform/deps.ts';
import { chillerPlantSample, serverRoomSample } from './checklists.ts';
import { handoverScenes } from './handovers.ts';
import { logbookScenes } from './logbook.ts';
import { plantScenes } from './plant.ts';
import { roundScenes } from './rounds.ts';
import { play, type Sample, type Step, type Walker } from './scenes.ts';
import { addSampleSchedules } from './schedules.ts';
import { taskScenes } from './tasks.ts';

const HISTORY_MS = 21 * DAY_MS;

/** Each adds its scenes to the history, and all are then played in order of time. */
const STEPS: Step[] = [plantScenes, roundScenes, logbookScenes, handoverScenes, taskScenes];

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
    const walkers: Walker[] = [];
    for (const { name, pin } of sampleOperators(t)) {
      // Never enrolled, so nobody waits for it or finds it silent.
      const tablet = { id: deps.newId(), name: t('sample.tablet', { number: walkers.length + 1 }) };
      walkers.push({ operatorId: (await createOperator(write, name, pin)).id, name, tablet });
    }
    const windows = await addSampleSchedules(write, chillerPlant.id, nowMs, t);
    const { newId } = deps;
    return { nowMs, newId, t, admin, checklist: chillerPlant, walkers, isSettled, ...windows };
  });
  await play(
    deps,
    site.id,
    STEPS.flatMap((step) => step(sample)),
  );
  return site;
}
