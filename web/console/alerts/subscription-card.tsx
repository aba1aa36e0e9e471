import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { getSession } from '../../../shared/access/api.ts';
import { getSubscription, subscribe, unsubscribe } from '../../../shared/alerts/api.ts';
import type { Channel } from '../../../shared/alerts/channel.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { ChannelKinds, LastFailure } from './channel-state.tsx';
import { ContentFields, contentFrom } from './content-fields.tsx';

/** What is worth waking up for. */
const SUGGESTED: Partial<Channel> = {
  kinds: ['finding.escalated', 'finding.worsened', 'finding.opened'],
  lowestSeverity: 'high',
};

export function SubscriptionCard(): ReactNode {
  const t = useWords();
  const query = useApi(getSubscription);
  const email = useApi(getSession, {}, { still: true }).data?.user.email ?? '';
  return (
    <Loaded query={query}>
      {({ hasMailServer, channel }) => (
        <section className="card stack wrap-anywhere" aria-label={t('channels.own.title')}>
          <div className="row spread">
            <h2>{t('channels.own.title')}</h2>
            <div className="row">
              {(channel || hasMailServer) && (
                <ActionButton
                  label={t(channel ? 'common.edit' : 'channels.own.subscribe')}
                  icon={channel ? undefined : Mail}
                  endpoint={subscribe}
                  inputOf={(field, all) => ({ body: contentFrom(field, all) })}
                >
                  <ContentFields type="subscription" current={channel ?? SUGGESTED} />
                </ActionButton>
              )}
              {channel && (
                <ActionButton
                  label={t('channels.own.unsubscribe')}
                  subject={email}
                  danger
                  endpoint={unsubscribe}
                  inputOf={() => ({})}
                >
                  <p>{t('channels.removeEffect')}</p>
                </ActionButton>
              )}
            </div>
          </div>
          <div className="stack tight">
            <p>
              {channel || hasMailServer
                ? t(channel ? 'channels.own.on' : 'channels.own.off', { email })
                : t('channels.failure.no_mail_server')}
            </p>
            {channel && <ChannelKinds {...channel} />}
          </div>
          {channel && <LastFailure {...channel} />}
        </section>
      )}
    </Loaded>
  );
}
