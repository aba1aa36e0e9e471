import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  listUnreachedChecks,
  type Unreached,
  type UnreachedCheck,
} from '../../../shared/windows/api.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useApi } from '../api.ts';
import { useDescribe } from '../checklists/describe.ts';
import { AttentionCard } from '../shell/attention-card.tsx';

const NAMED_AT_ONCE = 12;

const useStrings = defineStrings({
  en: {
    title: 'Checks that are never asked',
    never_one: '{{count}} check is never asked',
    never_other: '{{count}} checks are never asked',
    why: 'No scheduled window is open at these times. Change the schedule, or the times.',
    more: '{{count}} more',
  },
  zh: {
    title: '从不安排的检查项',
    never: '{{count}} 个检查项从不会被安排',
    why: '没有计划时段覆盖它们的适用时间。请修改计划，或修改其适用条件。',
    more: '另有 {{count}} 项',
  },
});

function CheckNames({ checks }: { checks: UnreachedCheck[] }): ReactNode {
  const describe = useDescribe();
  return (
    <ul>
      {checks.map(({ id, section, name, conditions }) => (
        <li key={id}>
          {section} · {name} ({conditions.map((each) => describe.condition(each)).join('; ')})
        </li>
      ))}
    </ul>
  );
}

interface UnreachedNoticeProps {
  checks: UnreachedCheck[];
  /** Their checklist's, where the page does not say it. */
  title?: string;
}

export function UnreachedNotice({ checks, title }: UnreachedNoticeProps): ReactNode {
  const t = useStrings();
  const rest = checks.slice(NAMED_AT_ONCE);
  if (checks.length === 0) return null;
  return (
    <Notice tone="warn">
      <section className="stack tight" aria-label={t('title')}>
        <strong>{[title, t('never', { count: checks.length })].filter(Boolean).join(' · ')}</strong>
        <p>{t('why')}</p>
        <CheckNames checks={checks.slice(0, NAMED_AT_ONCE)} />
        {rest.length > 0 && (
          <details>
            <summary>{t('more', { count: rest.length })}</summary>
            <CheckNames checks={rest} />
          </details>
        )}
      </section>
    </Notice>
  );
}

/** It holds still, since it changes only when somebody saves a schedule or a checklist. */
function useUnreached(checklistId?: string): Unreached[] {
  const all = useApi(listUnreachedChecks, {}, { still: true }).data ?? [];
  return all.filter((each) => each.checklistId === (checklistId ?? each.checklistId));
}

/** For one checklist, or for every one of the site. */
export function UnreachedNotices({ checklistId }: { checklistId?: string }): ReactNode {
  return useUnreached(checklistId).map(({ checklistId: id, title, checks }) => (
    <UnreachedNotice key={id} checks={checks} title={checklistId ? undefined : title} />
  ));
}

export function UnreachedBadge({ checklistId }: { checklistId: string }): ReactNode {
  const t = useStrings();
  const count = useUnreached(checklistId)[0]?.checks.length;
  return (
    count && (
      <Badge tone="warn" icon={EyeOff}>
        {t('never', { count })}
      </Badge>
    )
  );
}

/** For the overview, where it takes no room until there is something to say. */
export function UnreachedCard(): ReactNode {
  const t = useStrings();
  const items = useUnreached().map(({ checklistId, title, checks }) => ({
    key: checklistId,
    href: `/checklists/${checklistId}`,
    label: title,
    detail: t('never', { count: checks.length }),
  }));
  if (items.length === 0) return null;
  return <AttentionCard title={t('title')} href="/schedules" quiet="" items={items} error={null} />;
}
