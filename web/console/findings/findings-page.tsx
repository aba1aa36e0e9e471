import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { findingFilterSchema, listFindings } from '../../../shared/findings/api.ts';
import { type Finding, SEVERITIES } from '../../../shared/findings/finding.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { Empty } from '../../ui/notice.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded, ShowMore } from '../shell/loaded.tsx';
import { FindingLine } from './finding-line.tsx';
import { ReportDialog } from './forms.tsx';

function FindingsTable({ findings }: { findings: Finding[] }): ReactNode {
  const t = useWords();
  if (findings.length === 0)
    return <Empty title={t('findings.none')}>{t('findings.noneHint')}</Empty>;
  return (
    <div className="card flush">
      <table>
        <thead>
          <tr>
            <th>{t('findings.finding')}</th>
            <th>{t('term.status')}</th>
            <th>{t('findings.openedColumn')}</th>
          </tr>
        </thead>
        <tbody>
          {findings.map((finding) => (
            <tr key={finding.id}>
              <td>
                <FindingLine finding={finding} />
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
          ))}
        </tbody>
      </table>
    </div>
  );
}

export default function FindingsPage(): ReactNode {
  const t = useWords();
  const [reporting, setReporting] = useState(false);
  const [params, setParams] = useSearchParams();
  const { shape } = findingFilterSchema;
  const filter = {
    // "all", like anything else that is no status, filters nothing.
    status: shape.status.safeParse(params.get('status') ?? 'open').data,
    severity: shape.severity.safeParse(params.get('severity')).data,
    search: shape.search.safeParse(params.get('search')).data,
  };
  const findings = usePages(listFindings, { query: filter });

  function filterBy({
    target: { name, value },
  }: {
    target: { name: string; value: string };
  }): void {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }

  return (
    <>
      <Heading title={t('term.findings')}>
        {useMay('supervisor') && (
          <Button look="primary" icon={Plus} onClick={() => setReporting(true)}>
            {t('findings.report')}
          </Button>
        )}
      </Heading>
      <div className="row">
        <Select
          label={t('term.status')}
          name="status"
          value={filter.status ?? 'all'}
          onChange={filterBy}
        >
          <option value="open">{t('findings.open')}</option>
          <option value="raised">{t('findings.raised')}</option>
          <option value="closed">{t('findings.tag.closed')}</option>
          <option value="all">{t('common.all')}</option>
        </Select>
        <Select
          label={t('findings.severity')}
          name="severity"
          value={filter.severity ?? ''}
          onChange={filterBy}
        >
          <option value="">{t('common.all')}</option>
          {SEVERITIES.map((severity) => (
            <option key={severity} value={severity}>
              {t(`severity.level.${severity}`)}
            </option>
          ))}
        </Select>
        <Input
          label={t('common.search')}
          type="search"
          name="search"
          maxLength={100}
          placeholder={t('findings.searchHint')}
          defaultValue={filter.search}
          onChange={filterBy}
        />
      </div>
      <Loaded query={findings}>{(all) => <FindingsTable findings={all} />}</Loaded>
      <ShowMore query={findings} />
      {reporting && <ReportDialog onClose={() => setReporting(false)} />}
    </>
  );
}
