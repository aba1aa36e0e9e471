import { type ReactNode, useContext, useEffect, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { nowMs } from '../../ui/clock.ts';
import {
  blankFields,
  type EntryFields,
  type Revising,
  writeIntent,
} from '../../ui/logbook/write-intent.ts';
import { TimeZoneContext } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { NoteForm } from '../findings/note-form.tsx';
import { useDraft } from '../use-draft.ts';
import { correctedTime, type EntryDraft, timeOf, withTimes } from './entry-times.ts';
import { WhenField } from './when-field.tsx';

/** A form's draft has the name of its address. */
export function draftName(revising?: Revising): string {
  if (!revising) return 'logbook';
  return `logbook/${revising.entry.id}/${revising.strike ? 'strike' : 'correct'}`;
}

interface EntryFormProps {
  /** Its draft's. */
  name?: string;
  about?: Pick<EntryFields, 'equipmentId' | 'place'>;
  /** Without this, Cancel is offered only once there is something to discard. */
  onCancel?(): void;
  onSaved(requestId: string | undefined): void;
}

const BLANK: EntryDraft = blankFields();

export function EntryForm({
  name = draftName(),
  about,
  onSaved,
  onCancel,
}: EntryFormProps): ReactNode {
  const t = useWords();
  const timeZone = useContext(TimeZoneContext);
  const [draft, change] = useDraft(name, BLANK);
  // A time alone is not work to keep, so it joins the draft only once there are words or a photo.
  const [chosenMs, setChosenMs] = useState<number>();
  const begun = draft.note !== '' || draft.photos.length > 0;
  const { leading } = draft;

  useEffect(() => {
    if (begun && withTimes(draft, nowMs(), timeZone) !== draft)
      change((last) => withTimes({ happenedAtMs: chosenMs, ...last }, nowMs(), timeZone));
    else if (!begun && timeOf(draft) !== undefined) change(() => BLANK);
  });

  const withoutLeading = { leading: leading && { minuteOfDay: leading.minuteOfDay } };
  function choose(atMs: number | undefined): void {
    setChosenMs(atMs);
    if (begun) change({ ...withoutLeading, happenedAtMs: atMs, begunAtMs: nowMs() });
  }

  return (
    <NoteForm
      draftNames={[name]}
      label={t('logbook.what')}
      submitLabel={t('logbook.add')}
      intentOf={({ note, photos }) =>
        note || photos.length > 0
          ? writeIntent({ ...about, note, photos, happenedAtMs: timeOf(draft) })
          : undefined
      }
      onSaved={({ entries }) => {
        setChosenMs(undefined);
        onSaved(entries[0]?.request.requestId);
      }}
      onCancel={onCancel ?? (begun ? () => setChosenMs(undefined) : undefined)}
    >
      <WhenField atMs={begun ? timeOf(draft) : chosenMs} onChange={choose} />
      {leading?.atMs !== undefined && draft.happenedAtMs === undefined && (
        <div className="row" role="status">
          <span className="grow">{t('logbook.timeFromText')}</span>
          <Button onClick={() => change(withoutLeading)}>{t('logbook.notThatTime')}</Button>
        </div>
      )}
    </NoteForm>
  );
}

export function RevisionForm({
  revising,
  onDone,
}: {
  revising: Revising;
  onDone(): void;
}): ReactNode {
  const t = useWords();
  const name = draftName(revising);
  const blank = blankFields(revising);
  const [draft, change] = useDraft(name, blank);
  const { strike } = revising;
  const happenedAtMs = correctedTime(draft, nowMs(), useContext(TimeZoneContext));
  return (
    <NoteForm
      draftNames={[name]}
      blank={blank}
      label={t(strike ? 'term.reason' : 'logbook.what')}
      submitLabel={t(strike ? 'logbook.strike' : 'common.save')}
      intentOf={({ note, photos }) =>
        strike || note || photos.length > 0
          ? writeIntent(strike ? { ...draft, note } : { ...draft, note, happenedAtMs }, revising)
          : undefined
      }
      onSaved={onDone}
      onCancel={onDone}
    >
      {!strike && (
        <WhenField atMs={happenedAtMs} onChange={(atMs) => change({ happenedAtMs: atMs })} />
      )}
    </NoteForm>
  );
}
