import type { Confirm } from '../answers/answer.ts';
import type { Stamp } from '../sync/stamp.ts';
import type { Words } from './words.ts';

type Marked = Pick<Confirm, 'flags' | 'bulk' | 'paper'>;

/** The reasons to look twice at a piece of work. */
export function marksOf({ flags, bulk, paper }: Marked, t: Words): string[] {
  const marks = flags?.map((flag) => t(flag)) ?? [];
  if (bulk) marks.push(t('bulk'));
  if (paper) marks.push(t('paper', { name: paper.observedBy }));
  return marks;
}

export function photosOf({ value, photos = [] }: Confirm): string[] {
  return value && 'photo' in value ? [value.photo, ...photos] : photos;
}

export function whoText({ by, paper }: Stamp, t: Words): string {
  return paper ? t('typedFor', { observer: paper.observedBy, typist: by.name }) : by.name;
}
