import { CircleDashed, Hourglass, Package, PackageCheck, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Handover, Sheet } from '../../../shared/handover/handover.ts';
import { replacementText } from '../../../shared/readings/use-text.ts';
import { RepeatBadge, UrgencyBadges } from '../findings/badges.tsx';
import { useFindingSummary } from '../findings/entry-text.tsx';
import { Badge } from '../notice.tsx';
import { useTimeText } from '../time.ts';
import { WindowBadge } from '../window-state.tsx';
import { useWords } from '../words.ts';
import './handover.css';

const STEP_LOOKS = {
  untaken: { icon: CircleDashed },
  choosing: { icon: Search },
  decision: { icon: Hourglass },
  undelivered: { icon: Package, tone: 'warn' },
  unchecked: { icon: PackageCheck, tone: 'warn' },
} as const;

interface Line {
  title: ReactNode;
  detail: (string | undefined)[];
  /** Somebody's own words. */
  quote?: string;
  badge?: ReactNode;
}

interface PartProps<Item> {
  title: string;
  none?: string;
  list: { items: Item[]; total: number };
  lineOf(item: Item): Line;
}

function Part<Item extends { id: string }>(props: PartProps<Item>): ReactNode {
  const t = useWords();
  const { items, total } = props.list;
  return (
    <div className="stack tight">
      <h3>{props.title}</h3>
      <ul className="sheet-lines">
        {items.map((item) => {
          const { title, detail, quote, badge } = props.lineOf(item);
          return (
            <li key={item.id} className="row">
              <span className="stack tight grow">
                <span>{title}</span>
                <span className="muted small">{detail.filter(Boolean).join(' · ')}</span>
                {quote && <span className="typed">{quote}</span>}
              </span>
              {badge}
            </li>
          );
        })}
        {total === 0 && <li className="muted">{props.none}</li>}
        {total > items.length && <li>{t('handover.more', { count: total - items.length })}</li>}
      </ul>
    </div>
  );
}

interface SheetViewProps {
  sheet: Sheet;
  /** It is still being written. One that was handed over speaks of the past. */
  live?: boolean;
  /** The history state that a finding's page is opened with. */
  linkState?: object;
  /** Its logbook entries, which the tablet and the console each look up in their own way. */
  children: ReactNode;
}

export function SheetView({ sheet, live, linkState, children }: SheetViewProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const summary = useFindingSummary();
  const { unsentCount: count, heardAtMs } = sheet;
  const untoldNow = t('findings.untold');
  const untoldText = live ? untoldNow : t('handover.wasUntold');
  return (
    <div className="stack loose">
      <Part
        title={t('handover.rounds', { time: dateTime(sheet.sinceMs) })}
        none={t('handover.noRounds')}
        list={sheet.rounds}
        lineOf={({ title, atMs, byName, state, overdue }) => ({
          title,
          detail: [dateTime(atMs), byName],
          badge: <WindowBadge state={state} overdue={overdue} />,
        })}
      />
      <Part
        title={t('handover.findings')}
        none={t('handover.noFindings')}
        list={sheet.findings}
        lineOf={({ id, title, place, untold, details, repeat, word, ...urgency }) => ({
          title: (
            <Link href={`/findings/${id}`} state={linkState} className="sheet-link">
              {title}
            </Link>
          ),
          detail: [
            details
              ? summary({ ...details, place, sightings: details.last ? [details.last] : [] })
              : place,
            untold ? untoldText : undefined,
          ],
          quote:
            word &&
            t('findings.word', { note: word.text || t('findings.photoOnly'), name: word.byName }),
          badge: (
            <span className="row">
              <UrgencyBadges {...urgency} attention={details?.attention} />
              {repeat && <RepeatBadge />}
            </span>
          ),
        })}
      />
      {sheet.closed && (
        <Part
          title={t('handover.closed')}
          list={sheet.closed}
          lineOf={({ id, title, text, byName, atMs }) => ({
            title: (
              <Link href={`/findings/${id}`} state={linkState} className="sheet-link">
                {title}
              </Link>
            ),
            detail: [t('findings.closedByAt', { name: byName, time: dateTime(atMs) })],
            quote: text,
          })}
        />
      )}
      {sheet.tasks && (
        <Part
          title={t('handover.tasks')}
          list={sheet.tasks}
          lineOf={({ id, sku, quantity, title, findingClosed, step, byName }) => ({
            title: (
              <Link href={`/tasks/${id}`} state={linkState} className="sheet-link">
                {t('tasks.wanted', { sku, quantity })}
              </Link>
            ),
            detail: [title, findingClosed && t('tasks.findingClosed'), byName],
            badge: <Badge {...STEP_LOOKS[step]}>{t(`handover.task.${step}`)}</Badge>,
          })}
        />
      )}
      {sheet.notes && (
        <Part
          title={t('handover.notes')}
          list={sheet.notes}
          lineOf={({ title, text, byName, atMs }) => ({
            title: <span className="typed">{text}</span>,
            detail: [title, byName, dateTime(atMs)],
          })}
        />
      )}
      <Part
        title={t('outages.title')}
        none={t('handover.noOutages')}
        list={sheet.outages}
        lineOf={({ title, reason, untilMs }) => ({
          title,
          detail: [reason, t('handover.until', { time: dateTime(untilMs) })],
        })}
      />
      {sheet.newMeters && (
        <Part
          title={t('handover.newMeters')}
          list={sheet.newMeters}
          lineOf={({ title, atMs, replaced }) => ({
            title,
            detail: [replacementText(replaced, t), dateTime(atMs)],
          })}
        />
      )}
      {children}
      <div className="stack tight">
        <h3>{t('handover.unsent')}</h3>
        <p>
          {count > 0
            ? t(live ? 'handover.unsentCount' : 'handover.wasUnsentCount', { count })
            : t('handover.noUnsent')}
        </p>
        {heardAtMs !== undefined && (
          <p className="muted small">{t('handover.heardAt', { time: dateTime(heardAtMs) })}</p>
        )}
      </div>
    </div>
  );
}

export function HandoverNote({ handover }: { handover: Handover }): ReactNode {
  const t = useWords();
  if (!handover.note) return <p className="muted">{t('handover.noNote')}</p>;
  return <p className="typed handover-note">{handover.note}</p>;
}
