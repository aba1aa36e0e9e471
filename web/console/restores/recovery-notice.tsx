import { CircleCheck, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  closeRecovery,
  getRecovery,
  type Loss,
  type Recovery,
} from '../../../shared/restores/api.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useMay } from '../api.ts';
import { Failure } from '../shell/loaded.tsx';

function ToRedo({ loss }: { loss: Loss | null | undefined }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  if (!loss) return <p>{t('recovery.redoUnknown')}</p>;
  if (loss.consoleChanges === 0) return <p>{t('recovery.redoNothing')}</p>;
  return (
    <>
      <p>{t('recovery.redoThese', { count: loss.consoleChanges })}</p>
      <ul>
        {loss.toRedo.map(({ type, atMs, byName, about }, index) => (
          <li key={index}>
            {[dateTime(atMs), byName, t.ifAny(`event.${type}`) ?? type, about]
              .filter(Boolean)
              .join(' · ')}
          </li>
        ))}
      </ul>
    </>
  );
}

function Tablets({ tablets }: Pick<Recovery, 'tablets'>): ReactNode {
  const t = useWords();
  return (
    <ul className="stack tight">
      {tablets.map(({ id, name, reported }) => (
        <li key={id} className="row">
          {name}
          <Badge tone={reported ? 'quiet' : 'warn'} icon={reported ? CircleCheck : Hourglass}>
            {t(reported ? 'recovery.reported' : 'recovery.unreported')}
          </Badge>
        </li>
      ))}
    </ul>
  );
}

/** Shown from a restore or a failover until a supervisor puts it away (S12). */
export function RecoveryNotice(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { data: recovery } = useApi(getRecovery);
  const close = useAction(closeRecovery);
  const mayClose = useMay('supervisor');
  if (!recovery) return null;

  const { restore, recovered, rejected, tablets } = recovery;
  return (
    <section className="card stack" aria-label={t('recovery.title')}>
      <h2>{t('recovery.title')}</h2>
      <Notice tone="warn">
        {restore
          ? t('recovery.restored', {
              at: dateTime(restore.atMs),
              backup: dateTime(restore.backupAtMs),
            })
          : t('recovery.noticed')}
      </Notice>
      {restore && (
        <p>
          {restore.loss && `${t('recovery.lost', { count: restore.loss.tabletRequests })} `}
          {t('recovery.recovered', { count: recovered })}{' '}
          {rejected > 0 && (
            <Link href="/rejected">{t('recovery.rejected', { count: rejected })}</Link>
          )}
        </p>
      )}
      <Tablets tablets={tablets} />
      <h3>{t('recovery.redo')}</h3>
      <ToRedo loss={restore?.loss} />
      <Failure error={close.error} />
      {mayClose && (
        <div className="row">
          <Button disabled={close.isPending} onClick={() => close.mutate({})}>
            {t('recovery.close')}
          </Button>
        </div>
      )}
    </section>
  );
}
