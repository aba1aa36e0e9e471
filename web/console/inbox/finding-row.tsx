import type { ReactNode } from 'react';
import type { Finding, FindingEntry } from '../../../shared/findings/finding.ts';
import type { ItemOfKind } from '../../../shared/inbox/api.ts';
import { tellingSighting } from '../../../shared/inbox/rule.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { useEntryText, useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { useWords } from '../../ui/words.ts';
import { TakeAction } from '../findings/take-action.tsx';
import { Line } from './line.tsx';

/** What has come from the plant, or from a CMMS, since a supervisor last looked. */
function unseenEntries({ sightings, actions, attention, raised }: Finding): FindingEntry[] {
  if (!attention) return [];
  return [...sightings, ...actions.filter(({ stamp, overtaken }) => stamp.tablet || overtaken)]
    .filter(({ stamp }) => stamp.receivedAtMs >= (raised?.sinceMs ?? 0))
    .sort((a, b) => a.stamp.seq - b.stamp.seq);
}

/** It can be acknowledged here, so the row has every word and photo that this would put away. */
export function FindingRow({ item }: { item: ItemOfKind<'finding'> }): ReactNode {
  const { finding } = item;
  const t = useWords();
  const entryText = useEntryText();
  const telling = tellingSighting(finding);
  const worst = telling !== finding.sightings.at(-1) && telling;
  const unseen = unseenEntries(finding);
  const names = new Set(unseen.map(({ stamp }) => authorName(stamp)));
  const notes = new Set(unseen.flatMap(({ note }) => note || []));
  return (
    <Line
      item={item}
      title={finding.title}
      href={`/findings/${finding.id}`}
      details={[
        useFindingSummary()(finding),
        worst && t('inbox.worst', { text: entryText(worst) }),
        ...names,
      ]}
      quote={[...notes].join('\n')}
      photos={[...new Set(unseen.flatMap(({ photos = [] }) => photos))]}
      action={<TakeAction finding={finding} inList />}
    />
  );
}
