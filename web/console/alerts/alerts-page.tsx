import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { getSubscription, listChannels } from '../../../shared/alerts/api.ts';
import { type Channel, isOwnerMail, takesCritical } from '../../../shared/alerts/channel.ts';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay } from '../api.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { ChainCard } from './chain-card.tsx';
import { ChannelCard } from './channel-card.tsx';
import { AddChannel } from './channel-dialogs.tsx';
import { SubscriptionCard } from './subscription-card.tsx';

function Channels(): ReactNode {
  const t = useWords();
  const query = useApi(listChannels);
  const own = useApi(getSubscription).data?.channel;
  // One's own has a card below, and an owner's mail needs nobody until it fails.
  const isListed = (channel: Channel): boolean =>
    isOwnerMail(channel)
      ? !!channel.failure || channel.setAside.length > 0
      : channel.id !== own?.id;
  return (
    <>
      {query.data?.every(({ kinds }) => !takesCritical(kinds)) && (
        <Notice tone="warn">{t('channels.noneForCritical')}</Notice>
      )}
      <Listed
        query={query}
        empty={<Empty title={t('channels.noChannels')}>{t('channels.first')}</Empty>}
      >
        {(channels) => (
          <>
            <ChainCard channels={channels} />
            {channels.filter(isListed).map((channel) => (
              <ChannelCard key={channel.id} channel={channel} />
            ))}
            <SubscriptionCard />
          </>
        )}
      </Listed>
    </>
  );
}

export default function AlertsPage(): ReactNode {
  const t = useWords();
  const isAdmin = useMay('admin');
  return (
    <>
      <Heading title={t('channels.title')} lead={t('channels.lead')}>
        {isAdmin && (
          <DialogButton
            label={t('channels.add')}
            look="primary"
            icon={Plus}
            dialog={(close) => <AddChannel onClose={close} />}
          />
        )}
      </Heading>
      {isAdmin ? <Channels /> : <SubscriptionCard />}
    </>
  );
}
