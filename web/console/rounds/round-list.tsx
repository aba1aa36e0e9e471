import { BadgeCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { reviewState } from '../../../shared/rounds/oversight.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { findRounds } from '../../../shared/windows/api.ts';
import type { ListedRound } from '../../../shared/windows/listed.ts';
import type { Label } from '../../../shared/words/words.ts';
import { Button } from '../../ui/button.tsx';
import { Tick } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages } from '../api.ts';
import { Loaded, ShowMore } from '../shell/loaded.tsx';
import { SelectionBar, useSelection } from '../shell/selection.tsx';
import { Table } from '../shell/table.tsx';
import { BulkSignOff } from './bulk-sign-off.tsx';
import { isFiltered, type Wanted } from './filters.tsx';
import { RoundRow } from './round-row.tsx';

const PAGE_SIZE = 30;
/** These searches read the answers of rounds that they do not list, so they are repeated less often. */
const SLOW_SEARCH = { everyMs: 30 * SECOND_MS };

const COLUMNS: Label[] = [
  'rounds.round',
  'term.state',
  'term.answered',
  'rounds.attention',
  'rounds.reviewColumn',
];

/** A round that is being walked would be amended by its next answer. */
function awaitsSignOff({ state, round }: ListedRound): boolean {
  return !!round && state !== 'in_progress' && reviewState(round.oversight) !== 'signed_off';
}

export function RoundList({ wanted }: { wanted: Wanted }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const isSlow = wanted.abnormal || wanted.operatorId || wanted.state === 'incomplete';
  const query = usePages(
    findRounds,
    { query: { ...wanted, limit: PAGE_SIZE } },
    isSlow ? SLOW_SEARCH : {},
  );
  const mayAct = useMay('supervisor');
  const signable = mayAct ? (query.data ?? []).filter(awaitsSignOff) : [];
  const selection = useSelection(signable, ({ roundId }) => roundId);
  const [signing, setSigning] = useState<ListedRound[]>();

  const box = (listed: ListedRound): ReactNode => {
    const name = t('rounds.choose', { title: listed.title, time: dateTime(listed.atMs) });
    if (signable.includes(listed))
      return (
        <Tick label={<span className="visually-hidden">{name}</span>} {...selection.box(listed)} />
      );
    return signable.length > 0 && <span className="tick" />;
  };

  function list(items: ListedRound[]): ReactNode {
    if (items.length === 0 && query.hasNextPage) return <p>{t('rounds.noneSoFar')}</p>;
    if (items.length === 0) {
      return isFiltered(wanted) ? (
        <Empty title={t('rounds.noneMatch')} />
      ) : (
        <Empty title={t('rounds.none')}>
          {t('rounds.first')} <Link href="/schedules">{t('term.schedules')}</Link>
        </Empty>
      );
    }
    return (
      <>
        {isFiltered(wanted) && (
          <output className="muted">
            {t(query.hasNextPage ? 'rounds.foundSoFar' : 'rounds.found', { count: items.length })}
          </output>
        )}
        {signable.length > 0 && (
          <SelectionBar selection={selection}>
            <Button
              look="primary"
              icon={BadgeCheck}
              disabled={selection.chosen.length === 0}
              onClick={() => setSigning(selection.chosen)}
            >
              {t('rounds.signOffChosen', { count: selection.chosen.length })}
            </Button>
          </SelectionBar>
        )}
        <Table columns={COLUMNS} className="round-list">
          {items.map((listed) => (
            <RoundRow key={listed.roundId} listed={listed}>
              {box(listed)}
            </RoundRow>
          ))}
        </Table>
      </>
    );
  }

  return (
    <div className="stack">
      <Loaded query={query}>{list}</Loaded>
      <ShowMore query={query} />
      {signing && (
        <BulkSignOff
          chosen={signing}
          onSigned={() => selection.setAll(false)}
          onClose={() => setSigning(undefined)}
        />
      )}
    </div>
  );
}
