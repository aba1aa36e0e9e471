import type { Confirm } from '../answers/answer.ts';
import type { Stamp } from '../sync/stamp.ts';
import type { Words } from '../words/words.ts';

type Marked = Pick<Confirm, 'flags' | 'bulk' | 'paper'>;

/** The reasons to look twice at a piece of work. */
export function marksOf({ flags, bulk, paper }: Marked, t: Words): string[] {
  const marks = flags?.map((flag) => t(`flag.${flag}`)) ?? [];
  if (bulk) marks.push(t('mark.bulk'));
  if (paper) marks.push(t('mark.paper', { name: paper.observedBy }));
  return marks;
}

export function photosOf({ value, photos = [] }: Confirm): string[] {
  return value && 'photo' in value ? [value.photo, ...photos] : photos;
}

export function whoText({ by, paper }: Stamp, t: Words): string {
  return paper ? t('mark.typedFor', { observer: paper.observedBy, typist: by.name }) : by.name;
}
