import { Keyboard, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { getCalendar } from '../../../shared/windows/api.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay, useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { periodOf } from '../shell/dates.ts';
import { Heading } from '../shell/heading.tsx';
import { Failure } from '../shell/loaded.tsx';
import { itemsOf } from '../windows/calendar-items.ts';
import { WindowsCard } from '../windows/coming-rounds.tsx';
import { Strip } from '../windows/strip.tsx';
import { useShownDays } from '../windows/weeks.ts';
import { WindowDialog } from '../windows/window-dialog.tsx';
import { RoundFilters, useWanted } from './filters.tsx';
import { RoundList } from './round-list.tsx';
import './round-list.css';

/** The strip shows some days. The list below it is of all time, until a filter says otherwise. */
export default function RoundsPage(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const { query, go } = useAddress();
  const wanted = useWanted();
  const { checklistId } = wanted;
  const shown = useShownDays();
  const period = periodOf(shown.first, shown.last, useSite().timeZone);
  const { data: calendar, error } = useApi(getCalendar, { query: period });

  const isShown = (each: { checklistId: string }): boolean =>
    (checklistId ?? each.checklistId) === each.checklistId;
  const stillOpen = calendar?.stillOpen.filter((each) => each.long && isShown(each)) ?? [];
  const chosen = calendar?.windows.find(({ roundId }) => roundId === query.get('window'));
  const ofChecklist = checklistId ? `?checklist=${checklistId}` : '';
  return (
    <>
      <Heading title={t('term.rounds')}>
        <LinkButton icon={Printer} href={`/rounds/blank${ofChecklist}`}>
          {t('rounds.printBlank')}
        </LinkButton>
        {mayAct && (
          <LinkButton icon={Keyboard} href={`/rounds/paper${ofChecklist}`}>
            {t('rounds.typeIn')}
          </LinkButton>
        )}
      </Heading>
      <Failure error={error} />
      <Strip shown={shown} items={calendar ? itemsOf(calendar).filter(isShown) : []} />
      <RoundFilters />
      <RoundList wanted={wanted} />
      <WindowsCard title={t('calendar.stillOpen')} windows={stillOpen} />
      {chosen && !chosen.round && (
        <WindowDialog window={chosen} onClose={() => go({ window: '' })} />
      )}
    </>
  );
}
