import { Pencil, Strikethrough } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { type LogbookEntry, type Revision, standing } from '../../../shared/logbook/kinds.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Badge } from '../notice.tsx';
import { StampLine } from '../stamp-line.tsx';
import { useTimeText } from '../time.ts';
import { useWords } from '../words.ts';
import './logbook.css';

/** What the tablet and the console each supply. */
interface Parts<Entry> {
  Photo: ComponentType<{ sha256: string; number: number }>;
  Aside?: ComponentType<{ entry: Entry }>;
  /** A remark on one entry, shown above its words. */
  mark?(entry: Entry): ReactNode;
  Actions?: ComponentType<{ entry: Entry }>;
}

type RevisionProps = Pick<Parts<never>, 'Photo'> & { entry: LogbookEntry; revision: Revision };

function RevisionView({ entry, revision, Photo }: RevisionProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { number, note, photos, struck, stamp } = revision;
  const last = standing(entry);
  const happened = dateTime(revision.happenedAtMs);
  const formerTime = happened !== dateTime(last.happenedAtMs) && happened;
  const text =
    struck && note ? t('common.labelled', { label: t('term.reason'), text: note }) : note;
  const words = [formerTime, text].filter(Boolean).join(' · ');
  const writtenLater = happened !== dateTime(trustedTimeMs(stamp));
  const revised = t(struck ? 'logbook.struck' : 'logbook.corrected');
  const deed = number > 0 ? revised : writtenLater && t('logbook.written');
  return (
    <div className="stack tight">
      {words && <p className="typed">{revision === last ? words : <del>{words}</del>}</p>}
      {photos.length > 0 && (
        <div className="row">
          {[...new Set(photos)].map((sha256, index) => (
            <Photo key={sha256} sha256={sha256} number={index + 1} />
          ))}
        </div>
      )}
      <div>
        {deed && <span className="muted small">{deed} · </span>}
        <StampLine stamp={stamp} />
      </div>
    </div>
  );
}

type CardProps<Entry> = Parts<Entry> & { entry: Entry };

/** As on paper: what was written first, crossed out, and under it each correction. */
function EntryCard<Entry extends LogbookEntry>(props: CardProps<Entry>): ReactNode {
  const { entry, Photo, Aside, Actions, mark } = props;
  const t = useWords();
  const { happenedAtMs, number, struck } = standing(entry);
  return (
    <li id={`entry-${entry.id}`} className="card stack logbook-entry">
      <div className="row">
        <span className="logbook-time grow">{useTimeText().time(happenedAtMs)}</span>
        {number > 0 && (
          <Badge icon={struck ? Strikethrough : Pencil}>
            {t(struck ? 'logbook.struck' : 'logbook.corrected')}
          </Badge>
        )}
        {Aside && <Aside entry={entry} />}
        {mark?.(entry)}
      </div>
      {entry.place && <strong className="typed">{entry.place}</strong>}
      {entry.revisions[0]?.number !== 0 && <p className="muted">{t('logbook.originalMissing')}</p>}
      {entry.revisions.map((revision) => (
        <RevisionView key={revision.stamp.requestId} {...{ entry, revision, Photo }} />
      ))}
      {Actions && <Actions entry={entry} />}
    </li>
  );
}

type EntryListProps<Entry> = Parts<Entry> & { entries: Entry[]; Heading?: 'h2' | 'h3' | 'h4' };

/** Entries in order of time, under the site's day on which each happened. */
export function EntryList<Entry extends LogbookEntry>(props: EntryListProps<Entry>): ReactNode {
  const { entries, Heading = 'h2', ...parts } = props;
  const { date } = useTimeText();
  const days = new Map<string, Entry[]>();
  for (const entry of entries) {
    const day = date(standing(entry).happenedAtMs);
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return Array.from(days, ([day, ofDay]) => (
    <div key={day} className="stack logbook-day">
      <Heading>{day}</Heading>
      <ol className="stack">
        {ofDay.map((entry) => (
          <EntryCard key={entry.id} entry={entry} {...parts} />
        ))}
      </ol>
    </div>
  ));
}
