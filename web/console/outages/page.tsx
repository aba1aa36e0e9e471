import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { checkName, checksOf } from '../../../shared/checklists/checklist.ts';
import { endOutage, listOutages } from '../../../shared/outages/api.ts';
import type { Outage } from '../../../shared/outages/outage.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useMay } from '../api.ts';
import { useVersion } from '../checklists/queries.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure } from '../shell/loaded.tsx';
import { ListTable } from '../shell/table.tsx';
import { OutageDialog } from './outage-dialog.tsx';

function OutageRow({ outage, version }: { outage: Outage; version?: number }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const mayAct = useMay('supervisor');
  const end = useAction(endOutage);
  const checklist = useVersion(outage.checklistId, version).data;
  const section = checklist?.sections.find(({ id }) => id === outage.sectionId);
  const checks = checklist && checksOf(checklist).filter(({ id }) => outage.checkIds?.includes(id));
  return (
    <tr>
      <td>
        {checklist && (
          <div className="stack tight">
            <strong>{section?.title ?? t('outages.gone')}</strong>
            <span>
              {outage.checkIds ? t.list(checks?.map(checkName) ?? []) : t('outages.whole')}
            </span>
            <span className="muted small">{checklist.title}</span>
          </div>
        )}
      </td>
      <td>{outage.reason}</td>
      <td>
        {dateTime(outage.fromMs)}
        <div className="muted small">{outage.byName}</div>
      </td>
      <td>
        <div className="row spread">
          {dateTime(outage.untilMs)}
          {mayAct && (
            <Button
              disabled={end.isPending}
              onClick={() => end.mutate({ params: { outageId: outage.id } })}
            >
              {t('outages.putBack')}
            </Button>
          )}
        </div>
        <Failure error={end.error} />
      </td>
    </tr>
  );
}

export default function OutagesPage(): ReactNode {
  const t = useWords();
  const checklists = useApi(listChecklists).data ?? [];
  const inUse = checklists.filter(({ retired }) => !retired);
  return (
    <>
      <Heading title={t('outages.title')} lead={t('outages.lead')}>
        {inUse.length > 0 && (
          <DialogButton
            label={t('outages.take')}
            look="primary"
            icon={Wrench}
            dialog={(close) => <OutageDialog checklists={inUse} onClose={close} />}
          />
        )}
      </Heading>
      <ListTable
        query={useApi(listOutages)}
        empty={<Empty title={t('outages.empty')} />}
        columns={['outages.what', 'term.reason', 'outages.since', 'outages.until']}
        row={(outage) => (
          <OutageRow
            key={outage.id}
            outage={outage}
            version={checklists.find(({ id }) => id === outage.checklistId)?.latestVersion}
          />
        )}
      />
    </>
  );
}
