import { sameValue } from '../checklists/value.ts';
import { stampIn } from '../sync/stamp.ts';
import type { Confirm, Credit, Credits } from './answer.ts';

/** A confirm, and the ids of those that its maker had seen (S4). */
export interface Made {
  confirm: Confirm;
  seen: string[];
}

/** Nobody hands one value on this often. It bounds the work that a made-up history can cause. */
const MAX_HANDS = 200;

export function creditOf(confirm: Credit): Credit {
  return { bulk: confirm.bulk, reason: confirm.reason, ...stampIn(confirm) };
}

/** Who gave these confirms' value, each once. */
export function valueCredits(confirms: Confirm[]): Credit[] {
  const all = confirms.flatMap((confirm) => confirm.credits?.value ?? creditOf(confirm));
  return all.length > 1 ? [...new Map(all.map((each) => [each.requestId, each])).values()] : all;
}

export type NotePart = NonNullable<Credits['notes']>[number];

/** A note is in parts where one person has added to another's words. */
export function notePartsOf(confirm: Pick<Confirm, 'note' | 'credits'> & Credit): NotePart[] {
  const { note = '', credits } = confirm;
  const parts = credits?.notes ?? [];
  const hasOwn = (parts.at(-1)?.upTo ?? 0) < note.length;
  return hasOwn ? [...parts, { ...creditOf(confirm), upTo: note.length }] : parts;
}

/** The parts of the other's note that this one begins with, to the end of a word. */
function notePartsKept({ note = '', by }: Confirm, other: Confirm): NotePart[] {
  const kept = notePartsOf(other).filter(
    ({ upTo }) =>
      note.startsWith(other.note?.slice(0, upTo) ?? '') &&
      (upTo === note.length || /[\s\p{P}]/u.test(note.slice(upTo - 1, upTo + 1))),
  );
  const last = kept.at(-1);
  // Going on with one's own words makes them one note, of now.
  return last && last.upTo < note.length && last.by.id === by.id ? kept.slice(0, -1) : kept;
}

function sharesAPart(a: Confirm, b: Confirm): boolean {
  return (
    sameValue(a.value, b.value) ||
    (!!a.note && a.note[0] === b.note?.[0]) ||
    !!a.photos?.some((sha256) => b.photos?.includes(sha256))
  );
}

/**
 * Rule A1: what a confirm only repeats, of those that it directly replaces, stays their maker's.
 * A paper entry is its observer's word, so it takes over nothing from another paper entry.
 */
export function withCredits(confirm: Confirm, replaced: Confirm[]): Confirm {
  const { photos = [], paper } = confirm;
  const inherited = (credit: Credit | undefined): Credit | undefined =>
    paper && credit?.paper ? undefined : credit;
  const same = paper ? [] : replaced.filter((other) => sameValue(other.value, confirm.value));
  const lengthOf = (parts: NotePart[]): number => parts.at(-1)?.upTo ?? 0;
  const [notes = []] = replaced
    .map((other) => notePartsKept(confirm, other))
    .filter((parts) => parts.every(inherited))
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const taken = photos.flatMap((sha256) => {
    const other = replaced.find((each) => each.photos?.includes(sha256));
    const credit = inherited(other && (other.credits?.photos?.[sha256] ?? creditOf(other)));
    return credit ? [[sha256, credit] as const] : [];
  });
  const chose = same.length > 0 && same.length < replaced.length;

  const credits: Credits = {
    value: same.length > 0 ? valueCredits(same) : undefined,
    choice: chose
      ? creditOf(confirm)
      : same.findLast((other) => other.credits?.choice)?.credits?.choice,
    notes: notes.length > 0 ? notes : undefined,
    photos: taken.length > 0 ? Object.fromEntries(taken) : undefined,
  };
  if (!credits.value && !credits.notes && !credits.photos) return confirm;
  return { ...confirm, decimals: confirm.decimals ?? same.at(-1)?.decimals, credits };
}

/** Of the confirms that it had seen, those that none of the others had. */
function directlyReplaced({ seen }: Made, known: Map<string, Made>): Made[] {
  const covered = new Set<string>();
  const direct: Made[] = [];
  // A later confirm lists more, so this order meets it first, and the rest need no look.
  const laterFirst = seen
    .flatMap((id) => known.get(id) ?? [])
    .reverse()
    .sort((a, b) => b.seen.length - a.seen.length);
  for (const other of laterFirst) {
    if (covered.has(other.confirm.requestId)) continue;
    direct.unshift(other);
    for (const id of other.seen) covered.add(id);
  }
  return direct.filter(({ confirm }) => !covered.has(confirm.requestId));
}

/** Credits any confirm of one check's history, whatever order that arrived in. */
export function creditsIn(history: Made[]): (confirm: Confirm) => Confirm {
  const known = new Map(history.map((made) => [made.confirm.requestId, made]));
  const credited = new Map<string, Confirm>();

  function credit(made: Made, hands: number): Confirm {
    const { confirm } = made;
    const done = credited.get(confirm.requestId);
    if (done || hands > MAX_HANDS) return done ?? confirm;
    const replaced = directlyReplaced(made, known).map((other) =>
      sharesAPart(confirm, other.confirm) ? credit(other, hands + 1) : other.confirm,
    );
    const result = withCredits(confirm, replaced);
    credited.set(confirm.requestId, result);
    return result;
  }

  return (confirm) => credit(known.get(confirm.requestId) ?? { confirm, seen: [] }, 0);
}

/** The first to give a confirm's value, for where there is room for only one. */
export function valueCredit(confirm: Confirm): Credit {
  return confirm.credits?.value?.[0] ?? confirm;
}
