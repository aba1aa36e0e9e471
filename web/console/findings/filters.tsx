import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type FindingFilter,
  findingFilterSchema,
  listOwners,
} from '../../../shared/findings/api.ts';
import { SEVERITIES } from '../../../shared/findings/finding.ts';
import { inNaturalOrder } from '../../../shared/names.ts';
import { listEquipment } from '../../../shared/register/api.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { Options } from '../shell/options.tsx';

/** No owner's name is blank. */
const NOBODY = ' ';

const TICKS = ['overdue', 'noDueDate', 'noWorkOrder'] as const;

/** From the address. A value that the API would refuse, such as `status=all`, filters nothing. */
export function useFindingFilter(): FindingFilter {
  const given: Record<string, string> = {
    status: 'open',
    ...Object.fromEntries(useAddress().query),
  };
  const fields = Object.entries(findingFilterSchema.shape);
  return Object.fromEntries(
    fields.map(([name, schema]) => [name, schema.safeParse(given[name]).data]),
  );
}

function OwnerFilter({ assignee, unassigned }: FindingFilter): ReactNode {
  const t = useWords();
  const { go } = useAddress();
  const { earlier = [], former = [] } = useApi(listOwners, undefined, { still: true }).data ?? {};
  const names = [...new Set([...earlier, ...former, ...(assignee ? [assignee] : [])])];
  return (
    <Select
      label={t('findings.assignee')}
      value={unassigned ? NOBODY : (assignee ?? '')}
      onChange={({ target: { value } }) =>
        go({ assignee: value.trim(), unassigned: value === NOBODY ? 'true' : '' })
      }
    >
      <option value="">{t('common.all')}</option>
      <option value={NOBODY}>{t('findings.noOwner')}</option>
      <Options of={names.sort(inNaturalOrder)} text={(name) => name} />
    </Select>
  );
}

function MachineFilter({ equipmentId = '' }: FindingFilter): ReactNode {
  const t = useWords();
  const { go } = useAddress();
  const machines = (useApi(listEquipment, undefined, { still: true }).data ?? [])
    .filter(({ id, mergedInto }) => !mergedInto || id === equipmentId)
    .map((entry) => ({ id: entry.id, label: entryLabel(entry) }))
    .sort((a, b) => inNaturalOrder(a.label, b.label));
  return (
    <Select
      label={t('machine.title')}
      value={equipmentId}
      onChange={({ target }) => go({ equipmentId: target.value })}
    >
      <option value="">{t('common.all')}</option>
      {machines.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </Select>
  );
}

/** On a phone all but the search fold away, so that the worst findings are on the first screen. */
export function Filters({ filter }: { filter: FindingFilter }): ReactNode {
  const t = useWords();
  const { go } = useAddress();
  const { status, search, ...others } = filter;
  const [isUnfolded, setUnfolded] = useState(
    status !== 'open' || Object.values(others).some(Boolean),
  );
  return (
    <div className="finding-filters screen-only">
      <Input
        label={t('common.search')}
        type="search"
        maxLength={100}
        placeholder={t('findings.searchHint')}
        defaultValue={search}
        onChange={({ target }) => go({ search: target.value })}
      />
      <Button icon={ListFilter} aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
        {t('findings.filters')}
      </Button>
      <div className="folding">
        <Select
          label={t('term.status')}
          value={status ?? 'all'}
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
        <OwnerFilter {...filter} />
        <MachineFilter {...filter} />
        <div className="row ticks">
          {TICKS.map((name) => (
            <Tick
              key={name}
              label={t(`findings.${name}`)}
              checked={!!filter[name]}
              onChange={({ target }) => go({ [name]: target.checked ? 'true' : '' })}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
