import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  listUnreachedChecks,
  type Unreached,
  type UnreachedCheck,
} from '../../../shared/windows/api.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useDescribe } from '../checklists/describe.ts';

const NAMED_AT_ONCE = 12;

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
  const t = useWords();
  const rest = checks.slice(NAMED_AT_ONCE);
  if (checks.length === 0) return null;
  return (
    <Notice tone="warn">
      <section className="stack tight" aria-label={t('unreached.title')}>
        <strong>
          {[title, t('unreached.never', { count: checks.length })].filter(Boolean).join(' · ')}
        </strong>
        <p>{t('unreached.why')}</p>
        <CheckNames checks={checks.slice(0, NAMED_AT_ONCE)} />
        {rest.length > 0 && (
          <details>
            <summary>{t('unreached.more', { count: rest.length })}</summary>
            <CheckNames checks={rest} />
          </details>
        )}
      </section>
    </Notice>
  );
}

/** Not polled, since it changes only when somebody saves a schedule or a checklist. */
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
  const t = useWords();
  const count = useUnreached(checklistId)[0]?.checks.length;
  return (
    count && (
      <Badge tone="warn" icon={EyeOff}>
        {t('unreached.never', { count })}
      </Badge>
    )
  );
}
