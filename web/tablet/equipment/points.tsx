import { CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { limitsAt } from '../../../shared/checklists/formulas/text.ts';
import { checkKey } from '../../../shared/checklists/places.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import { groupOutages } from '../../../shared/outages/outage.ts';
import { perDayLimitsText, replacementText, usageText } from '../../../shared/readings/use-text.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Expected } from '../rounds/guidance.tsx';
import { Trend } from '../rounds/previous.tsx';
import { lastOfPoint, outageOfPoint } from './machine.ts';
import { newMeterOf } from './new-meters.ts';
import { Part } from './part.tsx';
import { shownPlace } from './view.ts';

/** Says why a meter's readings have fallen. */
function Replaced({ point }: { point: Point }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const meter = newMeterOf(useMirror(), point);
  return (
    meter && (
      <p>
        {replacementText(meter.replaced, t)} <span className="muted">· {dateTime(meter.atMs)}</span>
      </p>
    )
  );
}

function PointLine({ point }: { point: Point }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { dateTime } = useTimeText();
  const mirror = useMirror();
  const isOut = outageOfPoint(mirror, point, useNow()) !== undefined;
  const last = lastOfPoint(mirror, point);
  const place = shownPlace(mirror, t.language, point, last?.asked);
  const { check } = place;
  const usage = usageText(last?.use, measureOf(check), t);
  return (
    <li className="card row">
      <div className="stack tight grow">
        <strong>{checkName(check)}</strong>
        <span className="muted">
          <Expected check={check} limits={limitsAt(place) || perDayLimitsText(check, t)} />
        </span>
      </div>
      <div className="stack tight grow">
        {last ? (
          <>
            <span>
              <strong className="typed">{valueText(last.value, check, last.decimals)}</strong>
              {last.trend.length > 1 && <Trend readings={last.trend} />}
            </span>
            {usage && <span>{usage}</span>}
            <span className="muted">{dateTime(last.atMs)}</span>
          </>
        ) : (
          <span className="muted">{t('machine.noAnswer')}</span>
        )}
        {(last?.verdict.abnormal || isOut) && (
          <span className="row">
            {last && <AbnormalBadge {...last.verdict} />}
            {isOut && <Badge icon={CirclePause}>{t('machine.out')}</Badge>}
          </span>
        )}
      </div>
      <Replaced point={point} />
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
