import { Check, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { canonicalJson } from '../../../shared/hash.ts';
import type { ScheduleCells } from '../../../shared/import/schedules/cells.ts';
import { type Matched, matchSchedules } from '../../../shared/import/schedules/plans.ts';
import { listSchedules } from '../../../shared/schedules/api.ts';
import { noticeDaysOf } from '../../../shared/schedules/long-repeat.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { repeatText } from '../../../shared/schedules/repeat-text.ts';
import { Badge } from '../../ui/notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { Preview } from '../schedules/preview.tsx';

const SHOWN_WINDOWS = 2;

function Line({ matched }: { matched: Matched }): ReactNode {
  const t = useWords();
  if ('unread' in matched) return <p>{t('import.question.unread-schedule')}</p>;
  const { plan, status, before } = matched;
  const isSame =
    canonicalJson([before?.plan ?? null, before?.status ?? null]) === canonicalJson([plan, status]);
  const days = noticeDaysOf(plan);
  const facts = [
    repeatText(t, plan.repeat),
    days > 0 && t('schedules.noticeOf', { days }),
    plan.crew,
    status === 'paused' && t('schedules.paused'),
  ];
  return (
    <div className="stack tight">
      <div className="row">
        <strong>{plan.name}</strong>
        <Badge tone={isSame ? 'quiet' : 'info'} icon={isSame ? Check : before ? Pencil : Plus}>
          {t(`import.effect.${isSame ? 'same' : before ? 'changed' : 'new'}`)}
        </Badge>
      </div>
      <span>{facts.filter(Boolean).join(' · ')}</span>
      {!isSame && status === 'active' && (
        <Preview plan={plan} earlier={before?.revisions ?? []} count={SHOWN_WINDOWS} />
      )}
    </div>
  );
}

interface ScheduleReviewProps {
  checklistId: string;
  table: ScheduleCells[];
}

/** What publishing will do to the checklist's schedules, by the same rules as the server's. */
export function ScheduleReview({ checklistId, table }: ScheduleReviewProps): ReactNode {
  const title = useWords()('term.schedules');
  const today = dateAt(useNow(), useSite().timeZone);
  const all = useApi(listSchedules).data;
  if (!all) return null;
  return (
    <section className="card stack" aria-label={title}>
      <h3>{title}</h3>
      {matchSchedules(table, all, checklistId, today).map((matched, at) => (
        <Line key={at} matched={matched} />
      ))}
    </section>
  );
}
