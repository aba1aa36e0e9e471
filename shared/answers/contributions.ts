import type { Confirm, Credit, Credits } from './answer.ts';
import { creditOf, notePartsOf } from './credits.ts';

/** What one request added to an answer. With no `role`, only a note, photos or a reason. */
export interface Contribution {
  credit: Credit;
  role?: 'answered' | 'chose';
  note?: string;
  photos: string[];
}

/** A confirm, or a finding's copy of one. */
export type Credited = Pick<Confirm, 'value' | 'note' | 'photos'> & Credit & { credits?: Credits };

/** Who did what of these confirms: first those who gave the value, then those who added to it. */
export function contributionsOf(confirms: Credited[]): Contribution[] {
  const byRequest = new Map<string, Contribution>();
  function of(credit: Credit): Contribution {
    const contribution = byRequest.get(credit.requestId) ?? { credit, photos: [] };
    byRequest.set(credit.requestId, contribution);
    return contribution;
  }
  function addPhoto(credit: Credit, sha256: string): void {
    const { photos } = of(credit);
    if (!photos.includes(sha256)) photos.push(sha256);
  }

  for (const confirm of confirms) {
    const { value, credits } = confirm;
    for (const credit of credits?.value ?? [creditOf(confirm)]) {
      of(credit).role = 'answered';
      if (value && 'photo' in value) addPhoto(credit, value.photo);
    }
  }
  for (const confirm of confirms) {
    const { note, photos = [], reason, credits } = confirm;
    const own = creditOf(confirm);
    if (credits?.choice) of(credits.choice).role = 'chose';
    let from = 0;
    for (const { upTo, ...credit } of notePartsOf(confirm)) {
      of(credit).note = note?.slice(from, upTo).trim();
      from = upTo;
    }
    for (const sha256 of photos) addPhoto(credits?.photos?.[sha256] ?? own, sha256);
    if (reason) of(own);
  }
  return [...byRequest.values()];
}

/** What this confirm added itself, without what it repeats of others. */
export function ownContribution(confirm: Credited): Contribution {
  const own = contributionsOf([confirm]).find(
    ({ credit }) => credit.requestId === confirm.requestId,
  );
  return own ?? { credit: creditOf(confirm), photos: [] };
}

export type Deed = 'answered' | 'chose' | 'noted' | 'photographed' | 'notedWithPhotos' | 'edited';

/** What screens and records call a contribution. */
export function deedOf({ role, note, photos }: Contribution): Deed {
  if (role) return role;
  if (photos.length > 0) return note ? 'notedWithPhotos' : 'photographed';
  return note ? 'noted' : 'edited';
}
