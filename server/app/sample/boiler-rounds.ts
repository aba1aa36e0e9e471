import type { Observation } from '../../../shared/answers/answer.ts';
import {
  type Check,
  type ChecklistVersion,
  checksOf,
} from '../../../shared/checklists/checklist.ts';
import type { FindingRef } from '../../../shared/findings/finding.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import type { ScheduleWindow } from '../../../shared/windows/window.ts';
import type { Label } from '../../../shared/words/words.ts';
import { found, type UserCaller } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { BOILERS, FEED_PUMPS } from './boiler-checklists.ts';
import { wobble } from './readings.ts';
import {
  actorOf,
  findingTitled,
  requestScene,
  type Sample,
  type Scene,
  type Tap,
  type Walker,
} from './scenes.ts';

/** The day on which each thing happened. */
function storyOf({
  days,
  weeks,
}: Sample): Record<'lowPh' | 'newMeter' | 'walkDown', ScheduleWindow> {
  return { lowPh: found(days[4]), newMeter: found(days[6]), walkDown: found(weeks[0]) };
}

function read(reading: number, decimals = 0): Observation {
  return { value: { reading: Number(reading.toFixed(decimals)) }, decimals };
}

/** The new meter was fitted, at zero, some hours before the round that first read it. */
function gasReading(sample: Sample, window: ScheduleWindow, atMs: number): Observation {
  const { newMeter } = storyOf(sample);
  const days = (atMs - newMeter.opensAtMs + 17 * HOUR_MS) / DAY_MS;
  const sinceFitted = 2400 * days + 150 * wobble(Math.floor(days));
  const final = 871_460;
  if (days < 0) return read(final + sinceFitted);
  return { ...read(sinceFitted), replaced: window === newMeter ? { final, start: 0 } : undefined };
}

function observe(sample: Sample, check: Check, window: ScheduleWindow, atMs: number): Observation {
  const { t } = sample;
  const { lowPh, walkDown } = storyOf(sample);
  const daysAgo = (sample.nowMs - atMs) / DAY_MS;
  const isLead = [BOILERS[0], FEED_PUMPS[0]].some((code) => code === check.equipmentCode);
  const noise = (seed: number): number => wobble(Math.floor(daysAgo) + seed + (isLead ? 0 : 50));
  switch (check.label) {
    case t('sample.boiler.steam'):
      return read(8.1 + noise(1) * 0.3, 1);
    case t('sample.boiler.inlet'):
      return read(87 + noise(2) * 3);
    case t('sample.boiler.outlet'):
      return read(119 + noise(2) * 3 + noise(9) * 3);
    case t('sample.boiler.flue'):
      return read(141 + noise(2) * 3 + noise(14) * 5);
    case t('sample.boiler.ph'):
      return isLead && window === lowPh
        ? { ...read(8.6, 1), note: t('sample.note.lowPh') }
        : read(11.2 + noise(21) * 0.3, 1);
    case t('sample.boiler.conductivity'):
      return read(3100 + Math.round(noise(30) * 35) * 10);
    case t('sample.boiler.hours'):
      return read((isLead ? 31_480 - daysAgo * 20 : 18_950 - daysAgo * 8) + noise(37) * 1.5);
    case t('sample.feedPump.bearing'): {
      // It ran hot on the day before the last walk-down, and until it was greased after that.
      const hoursBefore = (walkDown.opensAtMs - window.opensAtMs) / HOUR_MS;
      const isHot = isLead && hoursBefore >= 0 && hoursBefore < 36;
      return read(isHot ? 82 - hoursBefore / 6 : 61 + noise(41) * 3);
    }
    case t('sample.feedPump.discharge'):
      return read(11.4 + noise(45) * 0.3, 1);
    case t('sample.gas.reading'):
      return gasReading(sample, window, atMs);
    default:
      return { value: { status: 'ok' } };
  }
}

function walk(sample: Sample, checklist: ChecklistVersion, window: ScheduleWindow): Scene {
  const { roundId: id, checklistId, scheduleId, opensAtMs } = window;
  const round = { id, checklistId, checklistVersion: 1, window: { scheduleId, opensAtMs } };
  const startMs = opensAtMs + Math.round(25 + wobble(opensAtMs / DAY_MS) * 15) * MINUTE_MS;
  const confirms = checksOf(checklist)
    .filter(({ kind }) => kind !== 'calculated')
    .map((check, index): Tap => {
      const createdAtMs = startMs + index * MINUTE_MS;
      const observation = observe(sample, check, window, createdAtMs);
      const body = { round, checkId: check.id, seen: [], ...observation };
      return { kind: 'confirm', createdAtMs, body };
    });
  const endMs = startMs + confirms.length * MINUTE_MS;
  const sign: Tap = { kind: 'sign', createdAtMs: endMs, body: { round, finishes: true } };
  return requestScene(sample.boilerOperator, endMs, [...confirms, sign]);
}

/** The critical pH is put right and its finding closed. The bearing's stays open, to be watched. */
function findingScenes(sample: Sample): Scene[] {
  const { admin, boilerOperator, t } = sample;
  const { lowPh, walkDown } = storyOf(sample);
  const about =
    (title: Label, { opensAtMs }: ScheduleWindow) =>
    (hours: number, from: Walker | UserCaller, act: (finding: FindingRef) => Intent): Scene => {
      const atMs = opensAtMs + hours * HOUR_MS;
      async function write(site: SiteWrite): Promise<void> {
        const intent = act(await findingTitled(site, t(title)));
        await requestScene(from, atMs, [{ ...intent, createdAtMs: atMs }]).write(site);
      }
      return { atMs, actor: actorOf(from), write };
    };
  const [ph, bearing] = [
    about('sample.boiler.ph', lowPh),
    about('sample.feedPump.bearing', walkDown),
  ];
  const acknowledge = (finding: FindingRef): Intent => ({
    kind: 'finding.acknowledge',
    body: { finding },
  });
  const [dosed, holds] = [t('sample.note.dosed'), t('sample.note.phHolds')];
  return [
    ph(1.25, admin, acknowledge),
    ph(3, boilerOperator, (finding) => ({
      kind: 'finding.comment',
      body: { finding, note: dosed },
    })),
    ph(7, admin, (finding) => ({ kind: 'finding.close', body: { finding, note: holds } })),
    bearing(4, admin, acknowledge),
  ];
}

/** The boiler house is walked every day, and its feed pumps every week. */
export function boilerScenes(sample: Sample): Scene[] {
  const { boilerHouse, days, weeks } = sample;
  return [
    ...days.map((window) => walk(sample, boilerHouse.daily, window)),
    ...weeks.map((window) => walk(sample, boilerHouse.weekly, window)),
    ...findingScenes(sample),
  ];
}
