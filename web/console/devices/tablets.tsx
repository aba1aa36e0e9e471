import { useWords } from '../../ui/words.ts';
import './devices.css';
import { FileUp, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createEnrolCode, listDevices } from '../../../shared/devices/api.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useAction, useApi, useMay } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { EditTablet, type TabletEdit } from './edit-tablet.tsx';
import { EnrolTablet } from './enrol-tablet.tsx';
import { LoadOutbox } from './load-outbox.tsx';
import { TabletRow } from './tablet-row.tsx';

export function Tablets(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const query = useApi(listDevices);
  const newCode = useAction(createEnrolCode);
  const [open, setOpen] = useState<TabletEdit | 'load'>();
  const close = (): void => setOpen(undefined);
  const enrol = (): void => newCode.mutate({});
  return (
    <>
      <Heading title={t('tablets.title')} lead={t('tablets.lead')}>
        {mayAct && (
          <>
            <Button icon={FileUp} onClick={() => setOpen('load')}>
              {t('loadOutbox.title')}
            </Button>
            <Button look="primary" icon={Plus} onClick={enrol}>
              {t('tablets.enrol')}
            </Button>
          </>
        )}
      </Heading>
      <Failure error={newCode.error} />
      <Loaded query={query}>
        {(devices) =>
          devices.length === 0 ? (
            <Empty title={t('tablets.none')}>{t('tablets.first')}</Empty>
          ) : (
            <Table
              columns={[
                t('term.name'),
                t('tablets.lastHeard'),
                t('tablets.unsent'),
                t('tablets.clock'),
              ]}
              actions
            >
              {devices.map((device) => (
                <TabletRow key={device.id} device={device} onEdit={setOpen} />
              ))}
            </Table>
          )
        }
      </Loaded>
      {newCode.data && query.data && (
        <EnrolTablet
          {...newCode.data}
          devices={query.data}
          onNewCode={enrol}
          onClose={newCode.reset}
        />
      )}
      {open === 'load' && <LoadOutbox onClose={close} />}
      {open && open !== 'load' && <EditTablet {...open} onClose={close} />}
    </>
  );
}
