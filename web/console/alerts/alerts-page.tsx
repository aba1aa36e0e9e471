import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listChannels } from '../../../shared/alerts/api.ts';
import type { Channel } from '../../../shared/alerts/channel.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { ChannelCard } from './channel-card.tsx';
import { AddChannel, EditChannel, RemoveChannel } from './channel-dialogs.tsx';
import './alerts.css';

type Open = { dialog: 'add' } | { dialog: 'edit' | 'remove'; channel: Channel };

export default function AlertsPage(): ReactNode {
  const t = useWords();
  const query = useApi(listChannels);
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);
  const card = (channel: Channel): ReactNode => (
    <ChannelCard
      key={channel.id}
      channel={channel}
      onEdit={() => setOpen({ dialog: 'edit', channel })}
      onRemove={() => setOpen({ dialog: 'remove', channel })}
    />
  );
  return (
    <>
      <Heading title={t('channels.title')} lead={t('channels.lead')}>
        <Button look="primary" icon={Plus} onClick={() => setOpen({ dialog: 'add' })}>
          {t('channels.add')}
        </Button>
      </Heading>
      <Loaded query={query}>
        {(channels) =>
          channels.length === 0 ? (
            <Empty title={t('channels.noChannels')}>{t('channels.first')}</Empty>
          ) : (
            channels.map(card)
          )
        }
      </Loaded>
      {open?.dialog === 'add' && <AddChannel onClose={close} />}
      {open?.dialog === 'edit' && <EditChannel channel={open.channel} onClose={close} />}
      {open?.dialog === 'remove' && <RemoveChannel channel={open.channel} onClose={close} />}
    </>
  );
}
