import { ArrowLeft, ScanQrCode } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord, useRuntime } from '../context.ts';
import { deferred } from '../deferred.tsx';
import { OperatorButton } from '../session/operator-button.tsx';
import { KeepOpen } from '../shell/keep-open.tsx';
import { BelowCheck, CheckRecord } from './check-record.tsx';
import { SectionEntries, Signatures } from './round-entries.tsx';
import { openTabletBook } from './tablet-book.ts';
import { useTabletWalk } from './use-tablet-walk.ts';
import {
  TabletBookContext,
  type TabletParts,
  TabletPartsContext,
  useWalk,
  WalkContext,
} from './walk-context.ts';
import { WalkView } from './walk-view.tsx';

const Dialogs = deferred(() => import('./tablet-dialogs.tsx'));

/** The end of a round is when a tablet is put away. */
function Signed(): ReactNode {
  return (
    <>
      <Signatures />
      <KeepOpen />
    </>
  );
}

const PARTS: TabletParts = {
  BelowCheck,
  CheckRecord,
  SectionEntries,
  Signatures: Signed,
};

function Actions(): ReactNode {
  const t = useWords();
  const { dialog } = useWalk();
  return (
    <>
      <Button
        icon={ScanQrCode}
        className="scan"
        aria-label={t('round.scan')}
        onClick={() => dialog.set({ tag: 'scan' })}
      />
      <Button onClick={() => dialog.set({ tag: 'finish' })}>{t('round.finish')}</Button>
    </>
  );
}

export interface OpenRound {
  round: RoundRef;
  checklist: ChecklistVersion;
}

export const TabletRound = memo(function TabletRound({ round, checklist }: OpenRound): ReactNode {
  const t = useWords();
  const { mirror } = useRuntime();
  const record = useRecord();
  const book = useMemo(() => openTabletBook(mirror, record, round), [mirror, record, round]);
  const walk = useTabletWalk(checklist, book);
  return (
    <main className="round">
      <TabletPartsContext value={PARTS}>
        <TabletBookContext value={book}>
          <WalkContext value={walk}>
            <WalkView
              back={<LinkButton href="/" icon={ArrowLeft} aria-label={t('common.back')} />}
              title={<h1>{checklist.title}</h1>}
              operator={<OperatorButton />}
              actions={<Actions />}
            />
            <Dialogs />
          </WalkContext>
        </TabletBookContext>
      </TabletPartsContext>
    </main>
  );
});
