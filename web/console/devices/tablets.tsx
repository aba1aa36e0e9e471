import { FileUp, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { createEnrolCode, listDevices } from '../../../shared/devices/api.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useMay } from '../api.ts';
import { NeedsCard } from '../restores/needs-card.tsx';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure } from '../shell/loaded.tsx';
import { ListTable } from '../shell/table.tsx';
import { EnrolTablet } from './enrol-tablet.tsx';
import { LoadOutbox } from './load-outbox.tsx';
import { TabletRow } from './tablet-row.tsx';
import './devices.css';

export function Tablets(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const query = useApi(listDevices);
  const newCode = useAction(createEnrolCode);
  const enrol = (): void => newCode.mutate({});
  return (
    <>
      <Heading title={t('tablets.title')} lead={t('tablets.lead')}>
        <DialogButton
          label={t('loadOutbox.title')}
          icon={FileUp}
          dialog={(close) => <LoadOutbox onClose={close} />}
        />
        {mayAct && (
          <Button look="primary" icon={Plus} onClick={enrol}>
            {t('tablets.enrol')}
          </Button>
        )}
      </Heading>
      <Failure error={newCode.error} />
      <NeedsCard />
      <ListTable
        query={query}
        empty={<Empty title={t('tablets.none')}>{t('tablets.first')}</Empty>}
        columns={['term.name', 'tablets.lastHeard', 'tablets.unsent', 'tablets.clock']}
        actions
        row={(device) => <TabletRow key={device.id} device={device} />}
      />
      {newCode.data && query.data && (
        <EnrolTablet
          {...newCode.data}
          devices={query.data}
          onNewCode={enrol}
          onClose={newCode.reset}
        />
      )}
    </>
  );
}
