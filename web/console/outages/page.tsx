import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { checkName, checksOf } from '../../../shared/checklists/checklist.ts';
import { endOutage, listOutages } from '../../../shared/outages/api.ts';
import { groupOutages, type Outage, type OutageRows } from '../../../shared/outages/outage.ts';
import { Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useVersion } from '../checklists/queries.ts';
import { ActionButton, DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { OutageDialog } from './outage-dialog.tsx';

function ExtentText({ outage }: { outage: Outage }): ReactNode {
  const t = useWords();
  const listed = useApi(listChecklists).data?.find(({ id }) => id === outage.checklistId);
  const checklist = useVersion(outage.checklistId, listed?.latestVersion).data;
  if (!checklist) return null;
  const section = checklist.sections.find(({ id }) => id === outage.sectionId);
  const checks = checksOf(checklist).filter(({ id }) => outage.checkIds?.includes(id));
  return (
    <div className="stack tight">
      <strong>{section?.title ?? t('outages.gone')}</strong>
      <span>{outage.checkIds ? t.list(checks.map(checkName)) : t('outages.whole')}</span>
      <span className="muted small">{checklist.title}</span>
    </div>
  );
}

function OutageRow({ rows }: { rows: OutageRows }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [outage] = rows;
  return (
    <tr>
      <td>
        <div className="stack">
          {rows.map((row) => (
            <ExtentText key={row.id} outage={row} />
          ))}
        </div>
      </td>
      <td>{outage.reason}</td>
      <td>
        {dateTime(outage.fromMs)}
        <div className="muted small">{outage.byName}</div>
      </td>
      <td>
        <div className="row spread">
          {dateTime(outage.untilMs)}
          <ActionButton
            label={t('outages.putBack')}
            subject={outage.reason}
            endpoint={endOutage}
            inputOf={() => ({ params: { outageId: outage.id } })}
          >
            <p>{t('outages.putBackEffect')}</p>
          </ActionButton>
        </div>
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
      <Listed query={useApi(listOutages)} empty={<Empty title={t('outages.empty')} />}>
        {(all) => (
          <Table columns={['outages.what', 'term.reason', 'outages.since', 'outages.until']}>
            {groupOutages(all).map((rows) => (
              <OutageRow key={rows[0].id} rows={rows} />
            ))}
          </Table>
        )}
      </Listed>
    </>
  );
}
