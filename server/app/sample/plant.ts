import {
  type Check,
  type ChecklistContent,
  checksOf,
} from '../../../shared/checklists/checklist.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { Label } from '../../../shared/words/words.ts';
import { found } from '../../core/api/route.ts';
import { takeOutOfService } from '../../features/outages/outages.ts';
import { storePhoto } from '../../features/photos/photos.ts';
import { publish } from '../../features/publishing/publish.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { SAMPLE_PHOTO } from './photo.ts';
import type { Sample, Scene } from './scenes.ts';

export const PHOTO_SHA256 = sha256Sync(SAMPLE_PHOTO);

export function checksNamed({ checklist, t }: Sample, name: Label): Check[] {
  return checksOf(checklist).filter(({ label }) => label === t(name));
}

/** When a second version narrows the supply temperature's limits. */
export function narrowedAtMs({ nowMs }: Sample): number {
  return nowMs - 10 * DAY_MS;
}

/** The pump has been out of service since the last whole shift began. */
export function pumpOutage(sample: Sample): { fromMs: number; checkIds: string[] } {
  const checkIds = checksNamed(sample, 'sample.pumps.pump').map(({ id }) => id);
  return { fromMs: found(sample.shifts[0]).opensAtMs, checkIds };
}

function narrowed(sample: Sample): ChecklistContent {
  const [supply] = checksNamed(sample, 'sample.chiller.supply');
  const sections = sample.checklist.sections.map((section) => ({
    ...section,
    checks: section.checks.map((check) =>
      check === supply ? { ...check, normal: { min: 5.5, max: 8.5 } } : check,
    ),
  }));
  return { title: sample.checklist.title, sections };
}

/** What the supervisor did meanwhile. */
export function plantScenes(sample: Sample): Scene[] {
  const { admin: actor, checklist, nowMs, t } = sample;
  const { fromMs, checkIds } = pumpOutage(sample);
  const pumps = checklist.sections.find(({ checks }) =>
    checks.some(({ id }) => id === checkIds[0]),
  );
  const outage = {
    checklistId: checklist.id,
    sectionId: found(pumps).id,
    checkIds,
    reason: t('sample.note.outage'),
    untilMs: nowMs + 3 * DAY_MS,
  };
  return [
    {
      atMs: checklist.publishedAtMs,
      actor,
      write: (write) => storePhoto(write, PHOTO_SHA256, SAMPLE_PHOTO),
    },
    {
      atMs: narrowedAtMs(sample),
      actor,
      write: (write) => publish(write, checklist.id, checklist.version, narrowed(sample)),
    },
    { atMs: fromMs, actor, write: (write) => takeOutOfService(write, outage) },
  ];
}
