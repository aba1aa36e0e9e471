import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { removeChannel, testChannel } from '../../../shared/alerts/api.ts';
import { type Channel, kindsTold } from '../../../shared/alerts/channel.ts';
import { LANGUAGE_NAMES } from '../../../shared/words/languages.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import { EditChannel } from './channel-dialogs.tsx';

function LastFailure({ failure, failedAttempts, retryAtMs }: Channel): ReactNode {
  const t = useWords();
  const { time } = useTimeText();
  if (!failure) return null;
  const { kind, code } = failure;
  const text = t(`channels.failure.${kind}`);
  return (
    <Notice tone="alarm">
      <p>{code === undefined ? text : t('channels.withCode', { text, code })}</p>
      {retryAtMs !== null && (
        <p>{t('channels.retrying', { count: failedAttempts, time: time(retryAtMs) })}</p>
      )}
    </Notice>
  );
}

export function ChannelCard({ channel }: { channel: Channel }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const test = useAction(testChannel);
  const { id: channelId, name, target, kinds, language, lastSentAtMs, failure } = channel;
  const destination = target.type === 'email' ? t.list(target.recipients) : target.origin;
  const history =
    lastSentAtMs === null
      ? t('channels.unused')
      : t('channels.lastSent', { time: dateTime(lastSentAtMs) });
  const testWorked = test.data?.failure === null && !failure;
  return (
    <section className="card stack wrap-anywhere" aria-label={name}>
      <div className="row spread">
        <h2>{name}</h2>
        <div className="row">
          <Button
            icon={Send}
            disabled={test.isPending}
            onClick={() => test.mutate({ params: { channelId } })}
          >
            {t(test.isPending ? 'channels.testing' : 'channels.test')}
          </Button>
          <EditChannel channel={channel} />
          <ActionButton
            label={t('common.remove')}
            subject={name}
            danger
            endpoint={removeChannel}
            inputOf={() => ({ params: { channelId } })}
          >
            <p>{t('channels.removeEffect')}</p>
          </ActionButton>
        </div>
      </div>
      <div className="stack tight">
        <p>
          {[t(`channels.type.${target.type}`), destination, LANGUAGE_NAMES[language]].join(' · ')}
        </p>
        <p className="muted">
          {kindsTold(kinds)
            .map((kind) => t(`channels.kind.${kind}`))
            .join(' · ')}
        </p>
        <output className="muted">
          {testWorked ? `${history} · ${t('channels.testSent')}` : history}
        </output>
      </div>
      <Failure error={test.error} />
      <LastFailure {...channel} />
    </section>
  );
}
