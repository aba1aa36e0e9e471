import type { Temporal } from 'temporal-polyfill';
import type { Repeat } from '../../schedules/schedule.ts';
import { readPhrase } from './phrase.ts';
import { toRepeat } from './to-repeat.ts';

/** What a sheet hints of its schedule. It goes by the address to the form, after publishing. */
export interface ScheduleOffer {
  roundTimes?: string[];
  frequency?: string;
}

/** To be added to a query that has begun. Round times say more than a frequency does. */
export function offerQuery({ roundTimes = [], frequency }: ScheduleOffer): string {
  if (roundTimes.length > 0) return `&times=${roundTimes.join()}`;
  return frequency ? `&frequency=${encodeURIComponent(frequency)}` : '';
}

export function offerIn(query: { get(name: string): string | null }): ScheduleOffer {
  const frequency = query.get('frequency') ?? '';
  return {
    roundTimes: query.get('times')?.match(/\d\d:\d\d/g) ?? undefined,
    frequency: readPhrase(frequency) && (frequency || undefined),
  };
}

export function offeredRepeat(offer: ScheduleOffer, today: Temporal.PlainDate): Repeat | undefined {
  if (offer.roundTimes?.length) return { kind: 'times', times: offer.roundTimes };
  const phrase = readPhrase(offer.frequency ?? '');
  return phrase && toRepeat(phrase, { today });
}
