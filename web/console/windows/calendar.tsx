import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { useAddress } from '../shell/address.ts';
import { daysQuery, useShownDays } from './weeks.ts';

/** The address that alerts and the manual have given out. It opens Rounds on the same days. */
export default function CalendarRedirect(): ReactNode {
  const { query } = useAddress();
  const days = daysQuery(useShownDays());
  const kept = new URLSearchParams({
    ...(query.has('date') && days),
    ...Object.fromEntries(query),
  });
  return <Redirect replace to={`/rounds?${kept}`} />;
}
