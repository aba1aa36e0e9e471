import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listOutages } from '../../../shared/outages/api.ts';
import { groupOutages } from '../../../shared/outages/outage.ts';
import { listPoints, type Machine } from '../../../shared/register/machine-api.ts';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, usePages } from '../api.ts';

/** Those of the machine itself or of a place that it is in, and those that excuse any of its checks. */
export function MachineOutages({ entry, places, merged }: Machine): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const ids = [entry, ...places, ...merged].map(({ id }) => id);
  const named =
    useApi(listOutages).data?.filter(({ equipmentId = '' }) => ids.includes(equipmentId)) ?? [];
  const points = usePages(listPoints, { query: { id: entry.id } }).data ?? [];
  const byPoint = points.map(({ checks }) => checks.flatMap(({ outage }) => outage ?? []));

  return groupOutages([...named, ...byPoint.flat()]).map((rows) => {
    const [{ id, equipmentId, untilMs, reason, byName }] = rows;
    const covered = byPoint.filter((outages) => outages.some((each) => rows.includes(each)));
    const extent = equipmentId || covered.length === entry.points ? 'whole' : 'part';
    return (
      <Notice key={id} tone="warn">
        <Link href="/out-of-service">
          {t(`register.out.${extent}`, { time: dateTime(untilMs) })}
        </Link>
        {` · ${reason} · ${byName}`}
      </Notice>
    );
  });
}
