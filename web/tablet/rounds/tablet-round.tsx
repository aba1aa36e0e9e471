import { ArrowLeft, ScanQrCode } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { localise } from '../../../shared/checklists/localise.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord, useRuntime } from '../context.ts';
import { deferred } from '../deferred.tsx';
import { Documents } from '../documents/on-check.tsx';
import { useOwnDrafts } from '../drafts/use-own-drafts.ts';
import { OperatorButton } from '../session/operator-button.tsx';
import { KeepOpen } from '../shell/keep-open.tsx';
import { BelowCheck, CheckRecord, WhoIsTold } from './check-record.tsx';
import { createController } from './controller.ts';
import {
  ControllerContext,
  TabletAnswersContext,
  type TabletParts,
  TabletPartsContext,
  useController,
} from './round-context.ts';
import { SectionEntries, Signatures } from './round-entries.tsx';
import { RoundView } from './round-view.tsx';
import { openTabletAnswers } from './tablet-answers.ts';

const Dialogs = deferred(() => import('./tablet-dialogs.tsx'));

/** Also warns about unsent work, since a tablet is usually put away at the end of a round. */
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
  Documents,
  CriticalSending: deferred(() => import('./critical-sending.tsx')),
  MachineLink: deferred(() => import('../equipment/from-round.tsx')),
  SectionEntries,
  Signatures: Signed,
  WhoIsTold,
};

function Actions(): ReactNode {
  const t = useWords();
  const { dialog } = useController();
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
  const answers = useMemo(() => openTabletAnswers(mirror, record, round), [mirror, record, round]);
  const drafts = useOwnDrafts();
  const shown = localise(checklist, t.language);
  const controller = useMemo(
    () => createController(shown, answers, drafts),
    [shown, answers, drafts],
  );
  return (
    <main className="round">
      <TabletPartsContext value={PARTS}>
        <TabletAnswersContext value={answers}>
          <ControllerContext value={controller}>
            <RoundView
              back={<LinkButton href="/" icon={ArrowLeft} aria-label={t('common.back')} />}
              title={<h1>{shown.title}</h1>}
              operator={<OperatorButton />}
              actions={<Actions />}
            />
            <Dialogs />
          </ControllerContext>
        </TabletAnswersContext>
      </TabletPartsContext>
    </main>
  );
});
