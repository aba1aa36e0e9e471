import { Keyboard, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { listRounds, listUnvouchedRounds, type RoundSummary } from '../../../shared/rounds/api.ts';
import { roundTimeMs } from '../../../shared/rounds/round.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { uuid } from '../../../shared/text.ts';
import type { Label } from '../../../shared/words/words.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Tick } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay, usePages } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { TitleOptions } from '../shell/options.tsx';
import { ListTable } from '../shell/table.tsx';
import { AttentionBadges, ExcusedCounts, ReviewBadge, StateBadge } from './round-badges.tsx';

const COLUMNS: Label[] = [
  'rounds.round',
  'rounds.startedBy',
  'term.state',
  'term.answered',
  'rounds.attention',
  'rounds.reviewColumn',
];

function RoundRow({ round }: { round: RoundSummary }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  return (
    <tr>
      <th scope="row">
        <Link href={`/rounds/${round.id}`}>{round.title}</Link>
        <div className="muted small">{dateTime(roundTimeMs(round))}</div>
      </th>
      <td>{!round.unwalked && authorName(round.started)}</td>
      <td>
        <StateBadge state={round.state} />
      </td>
      <td>
        {t('rounds.progress', { answered: round.answered, total: round.checkCount })}
        <ExcusedCounts counts={round} />
      </td>
      <td>
        <div className="marks">
          <AttentionBadges counts={round} />
        </div>
      </td>
      <td>
        <ReviewBadge oversight={round.oversight} />
      </td>
    </tr>
  );
}

export function RoundList(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const [search, setSearch] = useSearchParams();
  const unvouched = search.has('unverified');
  const checklistId = uuid.safeParse(search.get('checklist')).data;
  const checklists = useApi(listChecklists, {}, { still: true }).data ?? [];
  const query = usePages(unvouched ? listUnvouchedRounds : listRounds, {
    query: { checklistId, limit: 30 },
  });
  const ofChecklist = checklistId ? `?checklist=${checklistId}` : '';
  const filter = (checklist: string | undefined, unverified: boolean): void =>
    setSearch({ ...(checklist && { checklist }), ...(unverified && { unverified: 'yes' }) });

  const empty =
    checklistId || unvouched ? (
      <Empty title={t('rounds.noneMatch')}>
        <Link href="/rounds">{t('rounds.showAll')}</Link>
      </Empty>
    ) : (
      <Empty title={t('rounds.none')}>{t('rounds.first')}</Empty>
    );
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
      <div className="row">
        <select
          aria-label={t('term.checklist')}
          value={checklistId ?? ''}
          onChange={(event) => filter(event.target.value, unvouched)}
        >
          <option value="">{t('term.allChecklists')}</option>
          <TitleOptions of={checklists} />
        </select>
        <Tick
          label={t('rounds.onlyUnvouched')}
          checked={unvouched}
          onChange={() => filter(checklistId, !unvouched)}
        />
      </div>
      <ListTable
        query={query}
        empty={empty}
        columns={COLUMNS}
        row={(round) => <RoundRow key={round.id} round={round} />}
      />
    </>
  );
}
