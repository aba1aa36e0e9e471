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
        {loss.toRedo.map(({ type, atMs, byName, about, detail }, index) => (
          <li key={index}>
            {[dateTime(atMs), byName, t.ifAny(`event.${type}`) ?? type, about, detail?.[t.language]]
              .filter(Boolean)
              .join(' · ')}
          </li>
        ))}
      </ul>
    </>
  );
}

function Missing({ missing, stillMissing }: Recovery): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const unnamed = missing - stillMissing.reduce((sum, { count }) => sum + count, 0);
  if (missing === 0) return null;
  return (
    <>
      <h3>{t('recovery.missing')}</h3>
      <ul>
        {stillMissing.map(({ type, title, atMs, byName, tabletName, count, atLeast }, index) => (
          <li key={index}>
            {[
              dateTime(atMs),
              t(`recovery.work.${type}`),
              title,
              byName,
              tabletName ?? t('recovery.console'),
              t(atLeast ? 'recovery.atLeast' : 'recovery.requests', { count }),
            ]
              .filter(Boolean)
              .join(' · ')}
          </li>
        ))}
        {unnamed > 0 && <li>{t('recovery.moreMissing', { count: unnamed })}</li>}
      </ul>
    </>
  );
}

function Returned({ returned }: Recovery): ReactNode {
  const t = useWords();
  if (returned.length === 0) return null;
  return (
    <>
      <h3>{t('recovery.returned')}</h3>
      <ul>
        {returned.map(({ type, id, title, version = 0, needsLook }) => (
          <li key={`${id}/${version}`}>
            {t(`needs.name.${type === 'checklist' ? 'checklistVersion' : type}`, {
              title,
              version,
            })}
            {needsLook && ' · '}
            {needsLook &&
              (type === 'operator' ? (
                <Link href="/operators">{t('recovery.enable')}</Link>
              ) : (
                <Link href={`/checklists/${id}?version=${version}`}>{t('recovery.notInUse')}</Link>
              ))}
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

/** Shown from a restore or a failover until a supervisor puts it away (R7). */
export function RecoveryNotice(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { data: recovery } = useApi(getRecovery);
  const close = useAction(closeRecovery);
  const mayClose = useMay('supervisor');
  if (!recovery) return null;

  const { restore, recovered, rejected, missing, tablets } = recovery;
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
      <p>
        {restore?.loss && `${t('recovery.lost', { count: restore.loss.tabletRequests })} `}
        {t('recovery.recovered', { count: recovered })}{' '}
        {missing > 0 && <strong>{t('recovery.stillMissing', { count: missing })} </strong>}
        {rejected > 0 && (
          <Link href="/rejected">{t('recovery.rejected', { count: rejected })}</Link>
        )}
      </p>
      {!restore?.loss && <p className="muted">{t('recovery.onlyHeardOf')}</p>}
      <Tablets tablets={tablets} />
      <Missing {...recovery} />
      <Returned {...recovery} />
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
