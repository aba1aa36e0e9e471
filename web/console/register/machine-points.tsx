import { Flag, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { valueCredit } from '../../../shared/answers/credits.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { criticalLimitsText } from '../../../shared/checklists/critical.ts';
import { criticalTextAt, limitsTextAt } from '../../../shared/checklists/formulas/text.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { limitsText } from '../../../shared/checklists/value-text.ts';
import { listFindings } from '../../../shared/findings/api.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { charted } from '../../../shared/readings/charted.ts';
import { usesOf } from '../../../shared/readings/use.ts';
import { perDayLimitsText, usageText } from '../../../shared/readings/use-text.ts';
import { listPoints, type MachinePoint } from '../../../shared/register/machine-api.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { Badge } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { usePages, useSite } from '../api.ts';
import { ConfirmValue, worstOf } from '../rounds/confirm-view.tsx';
import { Listed } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { Sparkline } from './sparkline.tsx';

function Latest({ latest, readings }: MachinePoint): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const confirm = worstOf(latest?.confirms ?? []);
  if (!latest || !confirm) return <span className="muted">{t('register.noAnswer')}</span>;
  const hasUse = measureOf(latest.check)?.meter && readings.at(-1)?.roundId === latest.roundId;
  return (
    <>
      <ConfirmValue confirm={confirm} check={latest.check} />
      {latest.inConflict && <SyncBadge state="conflict" />}
      {hasUse && (
        <div className="small">
          {usageText(usesOf(readings).at(-1), measureOf(latest.check), t)}
        </div>
      )}
      <div className="muted small">
        <Link href={`/rounds/${latest.roundId}`}>{dateTime(latest.atMs)}</Link>
        {` · ${authorName(valueCredit(confirm))}`}
      </div>
    </>
  );
}

/** Its trend opens on a period that has the readings of the small chart, up to a year of them. */
function TrendLink({ checks: [first], readings }: MachinePoint): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const nowMs = useNow();
  const measure = measureOf(first?.check);
  if (!first || !measure) return null;
  const ageMs = nowMs - (readings[0]?.atMs ?? nowMs);
  const fromMs = nowMs - Math.min(Math.max(ageMs, 29 * DAY_MS), 364 * DAY_MS);
  const chart = charted(measure, readings);
  const query = new URLSearchParams({
    checklist: first.checklistId,
    check: first.check.id,
    from: dateAt(fromMs, timeZone).toString(),
  });
  return (
    <Link
      href={`/trends?${query}`}
      className="small"
      aria-label={t('register.trendOf', { name: checkName(first.check) })}
    >
      {chart.readings.length > 1 && <Sparkline {...chart} />}
      {t('register.trend')}
    </Link>
  );
}

function PointRow({ point, open }: { point: MachinePoint; open: Finding[] }): ReactNode {
  const t = useWords();
  const { checks } = point;
  const findings = open.filter(({ check: on }) =>
    checks.some(
      ({ checklistId, check }) => on?.checklistId === checklistId && on.checkId === check.id,
    ),
  );
  return (
    <tr id={`check-${checks[0]?.check.id}`}>
      <th scope="row">
        <strong>{checks[0] && checkName(checks[0].check)}</strong>
        <div className="marks">
          {checks.some(({ outage }) => outage) && (
            <Badge icon={Wrench}>{t('rounds.outOfService')}</Badge>
          )}
          {findings.map(({ id }) => (
            <Link key={id} href={`/findings/${id}`}>
              <Badge tone="warn" icon={Flag}>
                {t('register.openFinding')}
              </Badge>
            </Link>
          ))}
        </div>
      </th>
      <td>
        <Latest {...point} />
      </td>
      <td>
        <TrendLink {...point} />
      </td>
      <td className="small">
        {checks.map(({ checklistId, title, retired, check, section }) => (
          <div key={checklistId}>
            <Link href={`/checklists/${checklistId}`}>{title}</Link>
            <span className="muted">
              {[
                retired && t('register.retired'),
                section ? limitsTextAt({ section, check }) : limitsText(check),
                perDayLimitsText(check, t),
                section ? criticalTextAt({ section, check }, t) : criticalLimitsText(check, t),
              ].map((text) => text && ` · ${text}`)}
            </span>
          </div>
        ))}
      </td>
    </tr>
  );
}

export function MachinePoints({ id }: { id: string }): ReactNode {
  const t = useWords();
  const points = usePages(listPoints, { query: { id } });
  const open = usePages(listFindings, { query: { equipmentId: id, status: 'open' } }).data ?? [];
  return (
    <section className="stack">
      <h2>{t('register.points')}</h2>
      <Listed query={points} empty={null}>
        {(all) => (
          <Table
            className="machine-points"
            columns={['register.point', 'register.latest', 'register.trend', 'register.askedBy']}
          >
            {all.map((point) => (
              <PointRow
                key={`${point.checks[0]?.checklistId}/${point.checks[0]?.check.id}`}
                {...{ point, open }}
              />
            ))}
          </Table>
        )}
      </Listed>
    </section>
  );
}
