import type { ReactNode } from 'react';
import {
  activeAuthorisation,
  type Decision,
  decideTask,
  type TaskDetail,
} from '../../../shared/tasks/api.ts';
import { mismatchesOf } from '../../../shared/tasks/same-part.ts';
import { type Candidate, MAX_LENGTHS } from '../../../shared/tasks/task.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { MismatchNotices } from '../../ui/tasks/mismatch-notices.tsx';
import { useWords } from '../../ui/words.ts';
import { ActionDialog } from '../shell/dialogs.tsx';
import { FILLED, type Fields } from '../shell/form.tsx';
import { QuantityInput } from './quantity-input.tsx';
import { NeedlessOrderWarnings } from './warnings.tsx';

export type Question =
  { kind: 'authorise'; candidate: Candidate } | { kind: 'send_back' | 'cancel' | 'release' };

/** Holds the task as it was when the dialog opened, so that a later change is refused. */
export type Asked = Question & { detail: TaskDetail };

function decisionOf(asked: Asked, field: Fields): Decision {
  const note = field('note').trim();
  switch (asked.kind) {
    case 'authorise':
      return {
        kind: asked.kind,
        candidateKey: asked.candidate.key,
        quantity: Number(field('quantity')),
      };
    case 'release':
      return {
        kind: asked.kind,
        reauthorise: field('reauthorise') !== '',
        note: note || undefined,
      };
    default:
      return { kind: asked.kind, note };
  }
}

export function DecisionDialog({ asked, onClose }: { asked: Asked; onClose(): void }): ReactNode {
  const t = useWords();
  const { kind, detail } = asked;
  const { id: taskId, revision, quantity } = detail.task;
  const active = activeAuthorisation(detail);
  const order =
    active && t('tasks.wanted', { sku: active.candidate.title, quantity: active.quantity });
  const part = kind === 'authorise' ? asked.candidate : kind === 'release' && active?.candidate;
  const mismatches = part ? mismatchesOf(detail.task, part) : [];
  const warned = mismatches.length > 0;

  return (
    <ActionDialog
      title={
        kind === 'authorise'
          ? t('orders.authoriseTitle', { title: asked.candidate.title })
          : t(`orders.decide.${kind}`)
      }
      submitLabel={t(
        kind === 'authorise' && warned ? 'orders.authoriseAnyway' : `orders.decide.${kind}`,
      )}
      danger={kind === 'cancel'}
      endpoint={decideTask}
      onClose={onClose}
      inputOf={(field) => ({
        params: { taskId },
        body: { revision, decision: decisionOf(asked, field) },
      })}
    >
      <MismatchNotices mismatches={mismatches} />
      {kind === 'authorise' ? (
        <>
          <NeedlessOrderWarnings detail={detail} />
          <p>
            {asked.candidate.sku} · {asked.candidate.price}
          </p>
          <QuantityInput first={quantity} />
        </>
      ) : (
        <>
          <p>{t(`orders.decideLead.${kind}`)}</p>
          <Input
            label={t('term.reason')}
            name="note"
            maxLength={MAX_LENGTHS.note}
            data-autofocus
            {...(kind !== 'release' && FILLED)}
          />
          {kind === 'release' && order && (
            <Tick
              label={t('orders.reauthorise', { order })}
              name="reauthorise"
              defaultChecked={!warned}
            />
          )}
        </>
      )}
    </ActionDialog>
  );
}
