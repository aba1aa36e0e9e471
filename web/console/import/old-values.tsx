import type { ReactNode } from 'react';
import {
  type Check,
  type ChecklistContent,
  checkName,
} from '../../../shared/checklists/checklist.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import type { Plan } from './use-plan.ts';

/** What works today, and either waits for an answer or goes with its check. */
export function OldValues({ plan: { previous, next } }: { plan: Plan }): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  if (!previous || !next) return null;
  const notice = (text: string, content: ChecklistContent, checks: Check[] = []): ReactNode =>
    checks.length > 0 && (
      <Notice tone="warn">
        {text}
        {checks.map((check) => (
          <div key={check.id}>
            <strong>{checkName(check)}</strong>{' '}
            {placesByCheck(content).get(check.id)?.section.title} · {describe.check(check, content)}
          </div>
        ))}
      </Notice>
    );
  return (
    <>
      {notice(t('again.held'), next.content, next.held)}
      {notice(t('again.lost'), previous.content, next.lost)}
    </>
  );
}
