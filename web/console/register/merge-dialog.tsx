import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { listChecklists } from '../../../shared/checklists/api.ts';
import {
  type ListedEntry,
  type Merge,
  type MergedPoint,
  mergeEquipment,
  previewEquipmentMerge,
} from '../../../shared/register/api.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { bestKnown } from '../../../shared/register/look-alikes.ts';
import { call } from '../../api/call.ts';
import { Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useWithSite } from '../api.ts';
import { ActionDialog } from '../shell/dialogs.tsx';
import { FieldGroup } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';
import type { EntriesProps } from './entry-dialogs.tsx';

/** The titles of the checklists that ask an entry's points. */
export function useAskedBy(): (entry: ListedEntry) => string {
  const t = useWords();
  const checklists = useApi(listChecklists, undefined, { still: true }).data ?? [];
  return ({ checklistIds }) =>
    t.list(checklists.filter(({ id }) => checklistIds.includes(id)).map(({ title }) => title));
}

function PointList({ title, points }: { title: string; points: MergedPoint[] }): ReactNode {
  const t = useWords();
  if (points.length === 0) return null;
  return (
    <section className="stack" aria-label={title}>
      <h3>{title}</h3>
      <ul className="stack">
        {points.map(({ name, unit, outcome, checklists, limitsDiffer, openFindings }, index) => (
          <li key={index} className="stack tight">
            <div>
              {unit ? t('common.aside', { text: name, aside: unit }) : name}
              <span className="muted small"> · {t.list(checklists)}</span>
            </div>
            {outcome !== 'joined' && (
              <span className="muted small">{t(`register.apart.${outcome}`)}</span>
            )}
            {limitsDiffer && <span className="muted small">{t('register.limitsDiffer')}</span>}
            {openFindings > 1 && (
              <Notice tone="warn">{t('register.findingsStay', { count: openFindings })}</Notice>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Preview({ merge }: { merge: Merge }): ReactNode {
  const t = useWords();
  const input = useWithSite()<typeof previewEquipmentMerge>({ body: merge });
  const query = useQuery({
    queryKey: [previewEquipmentMerge.path, input],
    queryFn: () => call(previewEquipmentMerge, input),
    gcTime: 0,
  });
  return (
    <Loaded {...{ query }}>
      {(points) => {
        const joined = points.filter(({ outcome }) => outcome === 'joined');
        const apart = points.filter(({ outcome }) => outcome !== 'joined');
        return (
          <>
            <PointList title={t('register.joined', { count: joined.length })} points={joined} />
            <PointList title={t('register.stayApart', { count: apart.length })} points={apart} />
          </>
        );
      }}
    </Loaded>
  );
}

export function MergeDialog({ onClose, onDone, ...props }: EntriesProps): ReactNode {
  const t = useWords();
  const askedBy = useAskedBy();
  const [entries] = useState(props.entries);
  const [intoId, setIntoId] = useState(() => bestKnown(entries)?.id ?? '');
  const merge = { ids: entries.map(({ id }) => id).filter((id) => id !== intoId), intoId };
  return (
    <ActionDialog
      title={t('register.mergeTitle')}
      submitLabel={t('register.merge')}
      endpoint={mergeEquipment}
      inputOf={() => ({ body: merge })}
      {...{ onClose, onDone }}
    >
      <p>{t('register.mergeHint')}</p>
      <FieldGroup legend={t('register.keep')}>
        {entries.map((entry) => (
          <Tick
            key={entry.id}
            type="radio"
            name="intoId"
            label={[entryLabel(entry), entry.type, askedBy(entry)].filter(Boolean).join(' · ')}
            checked={entry.id === intoId}
            onChange={() => setIntoId(entry.id)}
          />
        ))}
      </FieldGroup>
      <Preview merge={merge} />
    </ActionDialog>
  );
}
