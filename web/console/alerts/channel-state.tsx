import type { ReactNode } from 'react';
import { dismissSetAside } from '../../../shared/alerts/api.ts';
import { type Channel, type Failure, kindsTold } from '../../../shared/alerts/channel.ts';
import type { Words } from '../../../shared/words/words.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction, useMay } from '../api.ts';
import { Failure as CallFailure } from '../shell/loaded.tsx';

function failureText({ kind, code, refused, deferred }: Failure, t: Words): string {
  const text = t(`channels.failure.${kind}`);
  return [
    code === undefined ? text : t('channels.withCode', { text, code }),
    refused && t('channels.refused', { addresses: t.list(refused) }),
    deferred && t('channels.deferred', { addresses: t.list(deferred) }),
  ]
    .filter(Boolean)
    .join(' ');
}

export function ChannelKinds({ kinds, lowestSeverity }: Channel): ReactNode {
  const t = useWords();
  const lowest = t('common.labelled', {
    label: t('trail.field.lowestSeverity'),
    text: t(`severity.level.${lowestSeverity}`),
  });
  const told = kindsTold(kinds).map((kind) => t(`channels.kind.${kind}`));
  return (
    <p className="muted">{(lowestSeverity === 'low' ? told : [lowest, ...told]).join(' · ')}</p>
  );
}

export function LastFailure({ failure, failedAttempts, retryAtMs }: Channel): ReactNode {
  const t = useWords();
  const { time } = useTimeText();
  if (!failure) return null;
  return (
    <Notice tone="alarm">
      <p>{failureText(failure, t)}</p>
      {!!retryAtMs && (
        <p>{t('channels.retrying', { count: failedAttempts, time: time(retryAtMs) })}</p>
      )}
    </Notice>
  );
}

export function SetAsideMessages({ id: channelId, setAside }: Channel): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const dismiss = useAction(dismissSetAside);
  const mayDismiss = useMay('admin');
  const messageId = setAside.at(-1)?.id;
  if (!messageId) return null;
  return (
    <Notice tone="warn">
      <div className="stack tight">
        <p>{t('channels.setAside', { count: setAside.length })}</p>
        <ul className="stack tight">
          {setAside.map(({ id, title, atMs, failure }) => (
            <li key={id}>{[dateTime(atMs), title, failureText(failure, t)].join(' · ')}</li>
          ))}
        </ul>
        {mayDismiss && (
          <div className="row">
            <Button onClick={() => dismiss.mutate({ params: { channelId, messageId } })}>
              {t('channels.dismiss')}
            </Button>
          </div>
        )}
        <CallFailure error={dismiss.error} />
      </div>
    </Notice>
  );
}
