import { CirclePause, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { checkKey } from '../../../shared/checklists/places.ts';
import { judge, measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import { groupOutages } from '../../../shared/outages/outage.ts';
import { isInUnit } from '../../../shared/readings/reading.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { pointReadings } from '../../view/readings.ts';
import { useMirror } from '../context.ts';
import { Expected } from '../rounds/guidance.tsx';
import { Trend } from '../rounds/previous.tsx';
import { answersOf, outageOfPoint } from './machine.ts';
import { Part } from './part.tsx';
import { shownPlace } from './view.ts';

function PointLine({ point }: { point: Point }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { dateTime } = useTimeText();
  const mirror = useMirror();
  const isOut = outageOfPoint(mirror, point, useNow()) !== undefined;
  const { check } = shownPlace(mirror, t.language, point);
  const isRead = measureOf(check) !== undefined;
  const readings = isRead
    ? pointReadings(mirror, point.checks, (each) => isInUnit(each, unitOf(check)))
    : [];
  const reading = readings.at(-1);
  const [answer] = isRead ? [] : answersOf(mirror, point.checks);
  const value = reading ? { reading: reading.reading } : answer?.view.value;
  const atMs = reading?.atMs ?? answer?.atMs;
  // A meter is judged against the reading before it, which its findings show.
  const abnormal = value && !measureOf(check)?.meter && judge(check, value);
  return (
    <li className="card row">
      <div className="stack tight grow">
        <strong>{checkName(check)}</strong>
        <span className="muted">
          <Expected check={check} />
        </span>
      </div>
      <div className="stack tight grow">
        <span>
          {value ? (
            <strong className="typed">{valueText(value, check, reading?.decimals)}</strong>
          ) : (
            <span className="muted">{t('machine.noAnswer')}</span>
          )}
          {readings.length > 1 && <Trend readings={readings.map((each) => each.reading)} />}
        </span>
        {atMs !== undefined && <span className="muted">{dateTime(atMs)}</span>}
        {(abnormal || isOut) && (
          <span className="row">
            {abnormal && (
              <Badge tone="alarm" icon={TriangleAlert}>
                {t(`abnormal.${abnormal}`)}
              </Badge>
            )}
            {isOut && <Badge icon={CirclePause}>{t('machine.out')}</Badge>}
          </span>
        )}
      </div>
    </li>
  );
}

export function Points({ points }: { points: Point[] }): ReactNode {
  const t = useWords();
  if (points.length === 0) return null;
  return (
    <Part title={t('machine.points')}>
      <ul className="stack">
        {points.map((point) => (
          <PointLine key={checkKey(point.checks[0])} point={point} />
        ))}
      </ul>
    </Part>
  );
}

export function Outages({ points }: { points: Point[] }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const mirror = useMirror();
  const nowMs = useNow();
  const outages = points.map((point) => outageOfPoint(mirror, point, nowMs));
  return groupOutages(outages.flatMap((each) => each ?? [])).map(([outage]) => (
    <Notice key={outage.id} tone="warn">
      <p>{t(outages.every(Boolean) ? 'round.outOfService' : 'machine.partlyOut', outage)}</p>
      {t('checkDialog.until', { until: dateTime(outage.untilMs), name: outage.byName })}
    </Notice>
  ));
}
