import { CircleCheck, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { closeRecovery, getRecovery, type Recovery } from '../../../shared/restores/api.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';

function CarriedOver({ restore }: Recovery): ReactNode {
  const t = useWords();
  if (!restore?.carriedOver.length) return null;
  const words: Record<string, string> = {
    'operator.disabled': t('flag.disabled_operator'),
    'operator.ends': t('trail.field.endDate'),
    'pin.reset': t('trail.change.pinReset'),
  };
  return (
    <>
      <h3>{t('recovery.carried')}</h3>
      <p>{t('recovery.carriedWhy')}</p>
      <ul>
        {restore.carriedOver.map(({ change, name }, index) => (
          <li key={index}>
            {words[change] ?? t.ifAny(`event.${change}`)} · {name}
          </li>
        ))}
      </ul>
    </>
  );
}

function ToRedo({ restore }: Recovery): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const loss = restore?.loss;
  if (!loss) return <p>{t('recovery.redoUnknown')}</p>;
  if (loss.consoleChanges === 0) return <p>{t('recovery.redoNothing')}</p>;
  return (
    <>
      <p>
        {t(restore.wentBackToMs ? 'recovery.undone' : 'recovery.redoThese', {
          count: loss.consoleChanges,
        })}
      </p>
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
      {stillMissing[0]?.type === 'finding' && <Notice tone="alarm">{t('recovery.faults')}</Notice>}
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

function Returned({ returned, equipmentReturned: count }: Recovery): ReactNode {
  const t = useWords();
  if (returned.length + count === 0) return null;
  return (
    <>
      <h3>{t('recovery.returned')}</h3>
      <ul>
        {returned.map(({ type, id, title, version = 0, needsLook, versionInUse }) => (
          <li key={`${id}/${version}`}>
            {t(`needs.name.${type === 'checklist' ? 'checklistVersion' : type}`, {
              title,
              version,
            })}
            {needsLook && ' · '}
            {needsLook &&
              (type === 'operator' ? (
                <Link href="/operators">{t('recovery.enable')}</Link>
              ) : type === 'document' ? (
                <Link href="/documents">{t('documents.waiting')}</Link>
              ) : (
                <Link href={`/checklists/${id}?version=${version}&against=${versionInUse}`}>
                  {t('recovery.notInUse')}
                </Link>
              ))}
          </li>
        ))}
        {count > 0 && (
          <li>
            <Link href="/equipment">{t('recovery.equipment', { count })}</Link>
          </li>
        )}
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
      <CarriedOver {...recovery} />
      <h3>{t('recovery.redo')}</h3>
      <ToRedo {...recovery} />
      <div className="row">
        <ActionButton
          label={t('recovery.close')}
          submitLabel={t('recovery.putAway')}
          endpoint={closeRecovery}
          inputOf={() => ({})}
        >
          {missing > 0 && (
            <Notice tone="warn">{t('recovery.closeMissing', { count: missing })}</Notice>
          )}
          <p>{t('recovery.closeEffect')}</p>
        </ActionButton>
      </div>
    </section>
  );
}
