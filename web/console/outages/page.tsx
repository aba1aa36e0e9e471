import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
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
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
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

export function OutagesPage(): ReactNode {
  const t = useWords();
  const [isTaking, setTaking] = useState(false);
  const checklists = useApi(listChecklists).data ?? [];
  const inUse = checklists.filter(({ retired }) => !retired);
  return (
    <>
      <Heading title={t('outages.title')} lead={t('outages.lead')}>
        {useMay('supervisor') && inUse.length > 0 && (
          <Button look="primary" icon={Wrench} onClick={() => setTaking(true)}>
            {t('outages.take')}
          </Button>
        )}
      </Heading>
      <Loaded query={useApi(listOutages)}>
        {(outages) =>
          outages.length === 0 ? (
            <Empty title={t('outages.empty')} />
          ) : (
            <div className="card flush">
              <table>
                <thead>
                  <tr>
                    {(
                      ['outages.what', 'term.reason', 'outages.since', 'outages.until'] as const
                    ).map((column) => (
                      <th key={column}>{t(column)}</th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {outages.map((outage) => (
                    <OutageRow
                      key={outage.id}
                      outage={outage}
                      version={
                        checklists.find(({ id }) => id === outage.checklistId)?.latestVersion
                      }
                    />
                  ))}
                </tbody>
              </table>
            </div>
          )
        }
      </Loaded>
      {isTaking && <OutageDialog checklists={inUse} onClose={() => setTaking(false)} />}
    </>
  );
}
