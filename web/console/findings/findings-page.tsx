import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FindingFilter, listFindings } from '../../../shared/findings/api.ts';
import { type Finding, findingAsSeen } from '../../../shared/findings/finding.ts';
import { exportFindings, exportFindingsSheet } from '../../../shared/records/api.ts';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages } from '../api.ts';
import { Download } from '../records/download.tsx';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { useSelection } from '../shell/selection.tsx';
import { BulkActions } from './bulk-actions.tsx';
import { Filters, useFindingFilter } from './filters.tsx';
import { FindingTable } from './finding-table.tsx';
import { ReportDialog } from './report-dialog.tsx';

function FindingList({ listed }: { listed: Finding[] }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  // One that moves down the order between the calls for two pages is on both.
  const findings = [...new Map(listed.map((finding) => [finding.id, finding])).values()];
  const isLive = ({ closed, attention }: Finding): boolean => mayAct && (!closed || !!attention);
  // New evidence unticks a finding, so that nothing is dealt with unseen.
  const selection = useSelection(
    findings.filter(isLive),
    (finding) => `${finding.id} ${findingAsSeen(finding).evidenceId}`,
  );
  return (
    <div className="stack finding-list">
      {selection.total > 0 && <BulkActions selection={selection} />}
      <FindingTable
        findings={findings}
        tickOf={(finding) =>
          isLive(finding) && (
            <label className="tick screen-only">
              <input
                type="checkbox"
                aria-label={t('findings.choose', { title: finding.title })}
                {...selection.box(finding)}
              />
            </label>
          )
        }
      />
    </div>
  );
}

function Exports({ filter }: { filter: FindingFilter }): ReactNode {
  const t = useWords();
  const query = { ...filter, lang: t.language };
  return (
    <div className="row">
      <Download endpoint={exportFindingsSheet} query={query} tooLarge={t('findings.tooMany')}>
        {t('findings.exportSheet')}
      </Download>
      <Download endpoint={exportFindings} query={query}>
        {t('findings.exportCsv')}
      </Download>
    </div>
  );
}

export default function FindingsPage(): ReactNode {
  const t = useWords();
  const filter = useFindingFilter();
  const findings = usePages(listFindings, { query: { ...filter, order: 'worst' } });

  return (
    <>
      <Heading title={t('term.findings')}>
        <DialogButton
          label={t('findings.report')}
          look="primary"
          icon={Plus}
          dialog={(close) => <ReportDialog onClose={close} />}
        />
      </Heading>
      <Filters filter={filter} />
      <Listed
        query={findings}
        empty={<Empty title={t('findings.none')}>{t('findings.noneHint')}</Empty>}
      >
        {(listed) => <FindingList key={JSON.stringify(filter)} listed={listed} />}
      </Listed>
      {!!findings.data?.length && <Exports filter={filter} />}
    </>
  );
}
