import type { ReactNode } from 'react';
import { defineStrings } from '../../ui/strings.ts';
import { useSite } from '../api.ts';
import { RecoveryNotice } from '../restores/recovery-notice.tsx';
import { Heading } from '../shell/heading.tsx';
import './overview.css';
import { ConflictsCard } from '../answers/conflicts-card.tsx';
import { SilentTabletsCard } from '../devices/silent-tablets-card.tsx';
import { FindingsCard } from '../findings/findings-card.tsx';
import { UnverifiedCard } from '../rounds/unverified-card.tsx';
import { PressingRoundsCard } from '../schedules/pressing-rounds-card.tsx';
import { UnreachedCard } from '../schedules/unreached.tsx';
import { TasksCard } from '../tasks/tasks-card.tsx';
import { FirstSteps } from './first-steps.tsx';

export const useOverviewStrings = defineStrings({
  en: { menu: 'Overview', title: 'What needs you now' },
  zh: { menu: '总览', title: '当前待办' },
});

export function Overview(): ReactNode {
  const t = useOverviewStrings();
  return (
    <>
      <Heading title={t('title')} lead={useSite().name} />
      <RecoveryNotice />
      <FirstSteps />
      <div className="overview">
        <PressingRoundsCard />
        <UnreachedCard />
        <FindingsCard />
        <TasksCard />
        <ConflictsCard />
        <UnverifiedCard />
        <SilentTabletsCard />
      </div>
    </>
  );
}
