import { type ComponentType, type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { EntryList } from '../../ui/logbook/entry-list.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import { Thumbnail } from '../photos/thumbnail.tsx';
import type { EntryView } from './view.ts';

const SHOWN_AT_ONCE = 30;

function State({ entry }: { entry: EntryView }): ReactNode {
  return <SyncBadge state={entry.state} />;
}

interface EntriesProps {
  entries: EntryView[];
  mark?(entry: EntryView): ReactNode;
  Heading?: 'h2' | 'h3' | 'h4';
  Actions?: ComponentType<{ entry: EntryView }>;
}

export function Entries({ entries, ...rest }: EntriesProps): ReactNode {
  const t = useWords();
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  return (
    <>
      <EntryList entries={entries.slice(0, shown)} Photo={Thumbnail} Aside={State} {...rest} />
      {entries.length > shown && (
        <Button onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
          {t('common.aside', {
            text: t('common.more'),
            aside: (entries.length - shown).toLocaleString(t.language),
          })}
        </Button>
      )}
    </>
  );
}
