import type { ReactNode } from 'react';
import { MAX_NOTE_LENGTH, type Sheet } from '../../../shared/handover/handover.ts';
import { storable } from '../../../shared/text.ts';
import { TextArea } from '../../ui/field.tsx';
import { SheetView } from '../../ui/handover/sheet-view.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror, useRecord } from '../context.ts';
import { SaveForm } from '../drafts/save-form.tsx';
import UnsavedList from '../drafts/unsaved-list.tsx';
import { LogbookOnSheet } from '../logbook/on-sheet.tsx';
import { RETURNS } from '../shell/page.tsx';
import { HeldOrdersWarning } from '../tasks/handed-over.tsx';
import { useDraft } from '../use-draft.ts';
import { gatherSheet } from './gather.ts';
import { shownSheet } from './shown-sheet.ts';

export const HANDOVER_DRAFT = 'handover';
const BLANK = { note: '' };

interface GiveProps {
  sheet: Sheet;
  onGiven(): void;
}

/** Apart from the sheet, so that typing does not gather it again. */
function GiveForm({ sheet, onGiven }: GiveProps): ReactNode {
  const t = useWords();
  const record = useRecord();
  const [{ note }, change] = useDraft(HANDOVER_DRAFT, BLANK);
  const body = { note: storable(note).trim(), sheet };
  return (
    <SaveForm
      draftNames={[HANDOVER_DRAFT]}
      submitLabel={t('handover.give')}
      save={() => record([{ kind: 'handover.give', body }])}
      onSaved={onGiven}
    >
      <TextArea
        label={t('handover.note')}
        value={note}
        maxLength={MAX_NOTE_LENGTH}
        onChange={({ target }) => change(() => ({ note: target.value }))}
      />
    </SaveForm>
  );
}

export function Give({ onGiven }: Pick<GiveProps, 'onGiven'>): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const sheet = gatherSheet(mirror, useNow());
  return (
    <section className="card stack loose">
      <h2>{t('handover.thisShift')}</h2>
      <SheetView sheet={shownSheet(mirror, t, sheet)} linkState={RETURNS} live>
        <LogbookOnSheet sheet={sheet} live />
      </SheetView>
      <HeldOrdersWarning />
      <UnsavedList except={HANDOVER_DRAFT} colleaguesUnder="" />
      <GiveForm sheet={sheet} onGiven={onGiven} />
    </section>
  );
}
