import type { ReactNode } from 'react';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useVersion } from '../checklists/queries.ts';
import { type Period, Readings } from './readings.tsx';

interface RemovedProps {
  checklistId: string;
  checkId: string;
  period: Period;
}

/** A reading that the latest version lacks. It is charted under the name that it last had. */
export function RemovedReading({ checklistId, checkId, period }: RemovedProps): ReactNode {
  const t = useWords();
  const input = { params: { checklistId, checkId }, query: period };
  const points = useApi(getTrend, input, { still: true }).data?.points;
  const last = points?.findLast((point) => point.checklistId === checklistId);
  const version = useVersion(checklistId, last?.checklistVersion).data;
  const place = version && placesByCheck(version).get(checkId);
  return (
    <>
      <Notice tone="warn">{t('trends.removed')}</Notice>
      {place && <Readings {...{ checklistId, place, period }} />}
    </>
  );
}
