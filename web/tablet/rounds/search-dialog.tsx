import { ArrowDownToLine, ScanQrCode } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import type { Section } from '../../../shared/checklists/checklist.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { LanguagePicker } from '../../ui/language-picker.tsx';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { PlaceList } from './place-list.tsx';
import { TabletPartsContext, useController } from './round-context.ts';
import { searchPlaces } from './search.ts';
import { useCounts } from './use-progress.ts';

const WriteInLogbook = deferred(() => import('../logbook/write-button.tsx'));

function SectionButton({ section, onClose }: { section: Section; onClose(): void }): ReactNode {
  const t = useWords();
  const { goToSection } = useController();
  return (
    <Button
      className="place"
      onClick={() => {
        onClose();
        goToSection(section);
      }}
    >
      {section.title} <span className="muted">{t('round.progress', useCounts([section]))}</span>
    </Button>
  );
}

/** With nothing typed, this is the round's table of contents, and holds what a narrow bar cannot. */
export function SearchDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const { places, checklist, dialog, nextUnanswered } = useController();
  const onTablet = useContext(TabletPartsContext) !== undefined;
  const [typed, setTyped] = useState('');
  const found = searchPlaces(places, typed);

  function goToNext(): void {
    onClose();
    nextUnanswered();
  }

  return (
    <Dialog title={t('common.search')} className="search" onClose={onClose}>
      <Input
        type="search"
        label={t('search.label')}
        data-autofocus
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {found?.length === 0 && <p role="status">{t('search.nothing')}</p>}
      {found ? (
        <PlaceList places={found} first={30} />
      ) : (
        <>
          <div className="dock-actions">
            <Button icon={ArrowDownToLine} onClick={goToNext}>
              {t('round.nextUnanswered')}
            </Button>
            {onTablet && (
              <Button icon={ScanQrCode} onClick={() => dialog.set({ tag: 'scan' })}>
                {t('round.scan')}
              </Button>
            )}
            {onTablet && <WriteInLogbook onDone={onClose} />}
            <LanguagePicker />
          </div>
          {checklist.sections.map((section) => (
            <SectionButton key={section.id} section={section} onClose={onClose} />
          ))}
        </>
      )}
    </Dialog>
  );
}
