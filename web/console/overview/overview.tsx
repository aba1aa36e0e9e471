import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { NeedsCard } from '../restores/needs-card.tsx';
import { RecoveryNotice } from '../restores/recovery-notice.tsx';
import { Heading } from '../shell/heading.tsx';
import './overview.css';
import { ConflictsCard } from '../answers/conflicts-card.tsx';
import { SilentTabletsCard } from '../devices/silent-tablets-card.tsx';
import { FindingsCard } from '../findings/findings-card.tsx';
import { UnverifiedCard } from '../rounds/unverified-card.tsx';
import { OverviewStorageNotices } from '../storage/notices.tsx';
import { TasksCard } from '../tasks/tasks-card.tsx';
import { ComingRounds } from '../windows/coming-rounds.tsx';
import { PressingRoundsCard } from '../windows/pressing-rounds-card.tsx';
import { UnreachedCard } from '../windows/unreached.tsx';
import { FirstSteps } from './first-steps.tsx';

export function Overview(): ReactNode {
  const t = useWords();
  return (
    <>
      <Heading title={t('overview.title')} lead={useSite().name} />
      <NeedsCard />
      <RecoveryNotice />
      <OverviewStorageNotices />
      <FirstSteps />
      <div className="overview">
        <PressingRoundsCard />
        <UnreachedCard />
        <FindingsCard />
        <TasksCard />
        <ComingRounds />
        <ConflictsCard />
        <UnverifiedCard />
        <SilentTabletsCard />
      </div>
    </>
  );
}
