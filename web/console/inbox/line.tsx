import { CircleMinus, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-react';
import { createContext, type ReactNode, useContext } from 'react';
import { Link } from 'wouter';
import type { InboxItem } from '../../../shared/inbox/api.ts';
import type { Urgency } from '../../../shared/inbox/need.ts';
import { Badge, type Tone } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { SeeButton } from './see.tsx';

const LOOKS: Record<Urgency, { tone: Tone; icon: LucideIcon }> = {
  low: { tone: 'quiet', icon: CircleMinus },
  medium: { tone: 'warn', icon: TriangleAlert },
  high: { tone: 'alarm', icon: OctagonAlert },
  critical: { tone: 'critical', icon: OctagonAlert },
};

interface RowPlace {
  /** Set where the list has several sites. */
  siteName?: string;
  /** Its site is not the open one. */
  isElsewhere?: boolean;
  isGone?: boolean;
}

export const RowContext = createContext<RowPlace>({});

interface LineProps {
  item: InboxItem;
  title: string;
  href: string;
  /** Empty ones are left out. */
  details?: (string | false | undefined)[];
  /** A person's own words and photos. */
  quote?: string;
  photos?: string[];
  /** It stands for as long as its cause does, and has no time of its own. */
  timeless?: boolean;
  /** What a supervisor can do without leaving the page. */
  action?: ReactNode;
  children?: ReactNode;
}

/** One item: how bad, why, what, and what to do. */
export function Line(props: LineProps): ReactNode {
  const { item, title, href, details = [], quote, photos, timeless, action, children } = props;
  const { urgency, reason, sinceMs, noticeId } = item;
  const t = useWords();
  const { relative, dateTime } = useTimeText();
  const nowMs = useNow();
  const { siteName, isGone } = useContext(RowContext);
  const mayAct = useMay('supervisor');
  return (
    <li className={`inbox-line ${isGone ? 'gone' : urgency}`}>
      <div className="stack tight grow">
        <div className="inbox-why small">
          <Badge {...LOOKS[urgency]}>{t(`inbox.urgency.${urgency}`)}</Badge>
          <span>{[t(`inbox.reason.${reason}`), siteName].filter(Boolean).join(' · ')}</span>
          {!timeless && (
            <time className="muted" title={dateTime(sinceMs)}>
              {relative(sinceMs, nowMs)}
            </time>
          )}
        </div>
        <Link href={href} className="inbox-title">
          {title}
        </Link>
        {details.some(Boolean) && <p className="muted">{details.filter(Boolean).join(' · ')}</p>}
        {quote && <blockquote className="typed">{quote}</blockquote>}
        {!!photos?.length && (
          <div className="row">
            {photos.map((sha256, index) => (
              <Photo key={sha256} sha256={sha256} number={index + 1} />
            ))}
          </div>
        )}
        {children}
      </div>
      {mayAct && (action || noticeId) && (
        <div className="inbox-action">
          {action}
          {noticeId && <SeeButton {...{ noticeId, title }} />}
        </div>
      )}
    </li>
  );
}
