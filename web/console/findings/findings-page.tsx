import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { findingFilterSchema, listFindings } from '../../../shared/findings/api.ts';
import { type Finding, SEVERITIES } from '../../../shared/findings/finding.ts';
import { Input, Select } from '../../ui/field.tsx';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { Empty } from '../../ui/notice.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Options } from '../shell/options.tsx';
import { ListTable } from '../shell/table.tsx';
import { ReportDialog } from './forms.tsx';

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  return (
    <tr>
      <td>
        <div className="stack tight">
          <Link href={`/findings/${finding.id}`}>{finding.title}</Link>
          <span className="muted small">{useFindingSummary()(finding)}</span>
        </div>
      </td>
      <td>
        <div className="row">
          <FindingBadges finding={finding} />
        </div>
      </td>
      <td>
        <StampLine stamp={finding.opened} />
      </td>
    </tr>
  );
}

export default function FindingsPage(): ReactNode {
  const t = useWords();
  const { query, go } = useAddress();
  const { shape } = findingFilterSchema;
  const filter = {
    // "all", like anything else that is no status, filters nothing.
    status: shape.status.safeParse(query.get('status') ?? 'open').data,
    severity: shape.severity.safeParse(query.get('severity')).data,
    search: shape.search.safeParse(query.get('search')).data,
  };
  const findings = usePages(listFindings, { query: filter });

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
      <div className="row">
        <Select
          label={t('term.status')}
          value={filter.status ?? 'all'}
          onChange={({ target }) => go({ status: target.value })}
        >
          <option value="open">{t('findings.open')}</option>
          <option value="raised">{t('findings.raised')}</option>
          <option value="closed">{t('findings.tag.closed')}</option>
          <option value="all">{t('common.all')}</option>
        </Select>
        <Select
          label={t('findings.severity')}
          value={filter.severity ?? ''}
          onChange={({ target }) => go({ severity: target.value })}
        >
          <option value="">{t('common.all')}</option>
          <Options of={SEVERITIES} text={(severity) => t(`severity.level.${severity}`)} />
        </Select>
        <Input
          label={t('common.search')}
          type="search"
          maxLength={100}
          placeholder={t('findings.searchHint')}
          defaultValue={filter.search}
          onChange={({ target }) => go({ search: target.value })}
        />
      </div>
      <ListTable
        query={findings}
        empty={<Empty title={t('findings.none')}>{t('findings.noneHint')}</Empty>}
        columns={['findings.finding', 'term.status', 'findings.openedColumn']}
        row={(finding) => <FindingRow key={finding.id} finding={finding} />}
      />
    </>
  );
}
