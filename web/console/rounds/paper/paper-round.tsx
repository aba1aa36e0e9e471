import { Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import {
  roundRefSchema,
  scheduledRoundId,
  type WindowRef,
} from '../../../../shared/answers/round-ref.ts';
import { Problem } from '../../../../shared/api/problems.ts';
import type { ChecklistVersion } from '../../../../shared/checklists/checklist.ts';
import { listRounds } from '../../../../shared/rounds/api.ts';
import { roundTimeMs } from '../../../../shared/rounds/round.ts';
import { authorName } from '../../../../shared/sync/stamp.ts';
import { uuid } from '../../../../shared/text.ts';
import { LinkButton } from '../../../ui/button.tsx';
import { Select } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useTimeText } from '../../../ui/time.ts';
import { useWords } from '../../../ui/words.ts';
import { useApi } from '../../api.ts';
import { Heading } from '../../shell/heading.tsx';
import { Failure, Loaded } from '../../shell/loaded.tsx';
import { useLiveRecord } from '../live-record.ts';
import { ChosenChecklist } from './chosen-checklist.tsx';
import { useUnfinishedWindows } from './open-windows.ts';
import { PaperForm } from './paper-form.tsx';

interface IntoProps {
  checklist: ChecklistVersion;
  roundId: string;
  window?: WindowRef;
}

function IntoRound({ checklist, roundId, window }: IntoProps): ReactNode {
  const { data: record, error } = useLiveRecord(roundId);
  // A window has no round until something is recorded in it.
  const [unbegun, setUnbegun] = useState(false);
  if (window && !unbegun && error instanceof Problem && error.code === 'not_found')
    setUnbegun(true);
  if (!record && !unbegun) return <Loaded query={{ data: undefined, error }} />;
  return <PaperForm {...{ checklist, roundId, window, record }} />;
}

const WINDOWS_LISTED = 20;

/** What the address says of where the paper goes; empty for a new round. */
function addressOf(roundId?: string, window?: WindowRef): string {
  if (window) return `schedule=${window.scheduleId}&opens=${window.opensAtMs}`;
  return roundId ? `round=${roundId}` : '';
}

function RoundChoice({
  checklist,
  chosen,
}: {
  checklist: ChecklistVersion;
  chosen: string;
}): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [, setSearch] = useSearchParams();
  const { id: checklistId, version } = checklist;
  const rounds = useApi(listRounds, { query: { checklistId } }, { still: true }).data?.items ?? [];
  const windows = useUnfinishedWindows(checklistId).slice(0, WINDOWS_LISTED);
  const options = new Map([
    ['', t('paper.newRound')],
    ...windows.map((each): [string, string] => [
      addressOf(undefined, each),
      t('paper.scheduled', { time: dateTime(each.opensAtMs), name: each.scheduleName }),
    ]),
    ...rounds
      .filter(({ id, finished }) => !finished && !windows.some(({ roundId }) => roundId === id))
      .map((round): [string, string] => [
        addressOf(round.id),
        t('paper.unfinished', {
          time: dateTime(roundTimeMs(round)),
          name: authorName(round.started),
        }),
      ]),
  ]);
  if (!options.has(chosen)) options.set(chosen, t('paper.thatRound'));
  const choose = (address: string): void =>
    setSearch(`checklist=${checklistId}&version=${version}&${address}`, { replace: true });
  return (
    <div className="row">
      <Select
        label={t('paper.into')}
        value={chosen}
        onChange={(event) => choose(event.target.value)}
      >
        {Array.from(options, ([address, label]) => (
          <option key={address} value={address}>
            {label}
          </option>
        ))}
      </Select>
    </div>
  );
}

function Target({ checklist }: { checklist: ChecklistVersion }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [search] = useSearchParams();
  const named = {
    scheduleId: search.get('schedule'),
    opensAtMs: Number(search.get('opens') || NaN),
  };
  const window = roundRefSchema.shape.window.safeParse(named).data;
  if (search.has('schedule') && (!window || search.get('checklist') !== checklist.id))
    return <Failure error={new Problem('not_found')} />;

  const roundId = window ? scheduledRoundId(window) : uuid.safeParse(search.get('round')).data;
  return (
    <>
      <RoundChoice checklist={checklist} chosen={addressOf(roundId, window)} />
      {window && <Notice>{t('paper.window', { time: dateTime(window.opensAtMs) })}</Notice>}
      {roundId ? (
        <IntoRound key={roundId} {...{ checklist, roundId, window }} />
      ) : (
        <PaperForm checklist={checklist} />
      )}
    </>
  );
}

export default function PaperRound(): ReactNode {
  const t = useWords();
  const checklistId = uuid.safeParse(useSearchParams()[0].get('checklist')).data;
  return (
    <>
      <Heading title={t('rounds.typeIn')} lead={t('paper.typeLead')}>
        <LinkButton
          icon={Printer}
          href={checklistId ? `/rounds/blank?checklist=${checklistId}` : '/rounds/blank'}
        >
          {t('rounds.printBlank')}
        </LinkButton>
      </Heading>
      <ChosenChecklist anyVersion>
        {(checklist) => (
          <Target key={`${checklist.id}/${checklist.version}`} checklist={checklist} />
        )}
      </ChosenChecklist>
    </>
  );
}
