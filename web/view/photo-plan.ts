import type { Finding } from '../../shared/findings/finding.ts';
import { worstFirst } from '../../shared/inbox/need.ts';
import { findingBadness } from '../../shared/inbox/rule.ts';
import { trustedTimeMs } from '../../shared/sync/stamp.ts';
import { isFinished } from '../../shared/tasks/task.ts';
import type { Mirror } from './mirror.ts';

/** How many of other people's photos a tablet keeps. */
export const PHOTOS_KEPT = 60;

/** A local setting: the hashes of those that were last asked for on a screen, latest first. */
export const VIEWED_PHOTOS = 'viewedPhotos';

function photosOf({ sightings, actions }: Finding): string[] {
  return [...sightings, ...actions]
    .sort((a, b) => trustedTimeMs(b.stamp) - trustedTimeMs(a.stamp))
    .flatMap(({ photos = [] }) => photos);
}

/** Those of unfinished tasks, with an order first, since the real part is compared with them. */
export function candidatePhotos(mirror: Mirror): string[] {
  return mirror
    .rows('task')
    .filter((task) => !isFinished(task))
    .sort((a, b) => Number(!a.order) - Number(!b.order))
    .flatMap(({ candidates }) => candidates)
    .flatMap(({ partPhoto, labelPhoto }) => [partPhoto, labelPhoto]);
}

/**
 * The photos to keep, in the order of fetching: those that were asked for, then the open findings',
 * worst first, then the candidates'. A closed finding's are fetched only when they are asked for.
 */
export function planPhotos(mirror: Mirror): string[] {
  const findings = mirror.rows('finding');
  const ofTasks = candidatePhotos(mirror);
  const carried = new Set([...findings.flatMap(photosOf), ...ofTasks]);
  const viewed = (mirror.local<string[]>(VIEWED_PHOTOS) ?? []).filter((each) => carried.has(each));
  const ofOpen = findings
    .filter(({ closed }) => !closed)
    .sort((a, b) => worstFirst(findingBadness(a), findingBadness(b)))
    .flatMap(photosOf);
  return [...new Set([...viewed, ...ofOpen, ...ofTasks])]
    .filter((sha256) => mirror.photoState(sha256) === undefined)
    .slice(0, PHOTOS_KEPT);
}
