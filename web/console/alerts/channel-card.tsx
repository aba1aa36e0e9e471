import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { removeChannel, testChannel } from '../../../shared/alerts/api.ts';
import type { Channel } from '../../../shared/alerts/channel.ts';
import { LANGUAGE_NAMES } from '../../../shared/words/languages.ts';
import { Button } from '../../ui/button.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import { EditChannel } from './channel-dialogs.tsx';
import { ChannelKinds, LastFailure, SetAsideMessages } from './channel-state.tsx';

export function ChannelCard({ channel }: { channel: Channel }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const test = useAction(testChannel);
  const { id: channelId, name, target, language, lastSentAtMs, failure } = channel;
  const destination =
    target.type === 'email' ? t.list(target.recipients) : 'origin' in target && target.origin;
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
          {[t(`channels.type.${target.type}`), destination, LANGUAGE_NAMES[language]]
            .filter(Boolean)
            .join(' · ')}
        </p>
        <ChannelKinds {...channel} />
        <output className="muted">
          {testWorked ? `${history} · ${t('channels.testSent')}` : history}
        </output>
      </div>
      <Failure error={test.error} />
      <LastFailure {...channel} />
      <SetAsideMessages {...channel} />
    </section>
  );
}
