import { type ReactNode, useState } from 'react';
import { Temporal } from 'temporal-polyfill';
import { MAX_NOTE_LENGTH } from '../../../shared/findings/kinds.ts';
import { storable } from '../../../shared/text.ts';
import { Input, TextArea } from '../../ui/field.tsx';
import { blankFields, type Revising, writeIntent } from '../../ui/logbook/write-intent.ts';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { PhotosField } from '../photos/photos-field.tsx';
import { RequestDialog } from '../shell/dialogs.tsx';

interface EntryDialogProps {
  revising?: Revising;
  onClose(): void;
}

export function EntryDialog({ revising, onClose }: EntryDialogProps): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const nowMs = useNow();
  const [blank] = useState(() => blankFields(revising));
  // Kept as an instant until it is edited: the hour when the clocks go back reads the same twice.
  const [happenedAtMs, setHappenedAtMs] = useState(blank.happenedAtMs);
  const strike = revising?.strike;
  const title = revising ? t('logbook.correctEntry') : t('logbook.add');

  const fieldValue = (atMs: number): string =>
    Temporal.Instant.fromEpochMilliseconds(atMs)
      .toZonedDateTimeISO(timeZone)
      .toPlainDateTime()
      .toString({ smallestUnit: 'minute' });
  const instantOf = ({ value, validity }: HTMLInputElement): number | undefined =>
    /^\d{4}-/.test(value) && !validity.badInput
      ? Temporal.PlainDateTime.from(value).toZonedDateTime(timeZone).epochMilliseconds
      : undefined;

  return (
    <RequestDialog
      title={strike ? t('logbook.strikeEntry') : title}
      submitLabel={strike ? t('logbook.strike') : undefined}
      intentsOf={(field, photos) => [
        writeIntent({ ...blank, note: storable(field('note')), photos, happenedAtMs }, revising),
      ]}
      onClose={onClose}
    >
      {revising && <p>{t('logbook.nothingErased')}</p>}
      <TextArea
        label={strike ? t('term.reason') : t('logbook.what')}
        name="note"
        required={!strike}
        maxLength={MAX_NOTE_LENGTH}
        defaultValue={blank.note}
        data-autofocus
      />
      {!strike && (
        <>
          <Input
            label={t('logbook.when')}
            hint={t('logbook.whenHint')}
            type="datetime-local"
            min="2000-01-01T00:00"
            max={fieldValue(nowMs)}
            defaultValue={blank.happenedAtMs && fieldValue(blank.happenedAtMs)}
            onChange={({ target }) => setHappenedAtMs(instantOf(target))}
          />
          <PhotosField />
        </>
      )}
    </RequestDialog>
  );
}
