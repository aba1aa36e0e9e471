import type { ReactNode } from 'react';
import type { Checklist } from '../../../shared/checklists/api.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { OpenImport } from './use-kept-import.ts';
import type { Plan } from './use-plan.ts';

interface AsBeforeProps {
  open: OpenImport;
  checklists: Checklist[];
  plan: Plan;
  onReopen(open: OpenImport): void;
}

/** Says whose mapping a file was read by, and what in it is new. */
export function AsBefore({ open, checklists, plan, onReopen }: AsBeforeProps): ReactNode {
  const t = useWords();
  const { before, guess } = open;
  if (!before) return null;
  const title = checklists.find(({ id }) => id === before.checklistId)?.title ?? '';
  if (!before.news) return <Notice tone="warn">{t('again.misfit', { title })}</Notice>;
  const { guessed, copies } = before.news;
  const afresh = (): void =>
    onReopen({
      ...open,
      id: crypto.randomUUID(),
      mapping: guess,
      settlements: {},
      before: undefined,
    });
  return (
    <Notice>
      <div className="row spread">
        <output className="stack tight">
          <span>
            {t(plan.target?.id === before.checklistId ? 'again.asBefore' : 'again.asAnother', {
              title,
            })}
          </span>
          {plan.isSame && (
            <strong>{t('again.same', { version: plan.previous?.version ?? 0 })}</strong>
          )}
          {guessed > 0 && <strong>{t('again.guessed', { count: guessed })}</strong>}
          {copies.length > 0 && <strong>{t('again.copies', { names: t.list(copies) })}</strong>}
        </output>
        <Button onClick={afresh}>{t('again.afresh')}</Button>
      </div>
    </Notice>
  );
}
