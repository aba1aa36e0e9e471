import { type ReactNode, useState } from 'react';
import { checkName, type Section } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/rounds/progress.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { LanguageSwitch } from '../../ui/language-switch.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { PlaceList } from './place-list.tsx';
import { useRoundStrings } from './strings.ts';
import { useCounts } from './use-progress.ts';
import { useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: { label: 'Check, section or location', nothing: 'No check matches. Try fewer words.' },
  zh: { label: '检查项、分区或位置', nothing: '没有匹配的检查项，请减少关键词。' },
});

function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();
}

function matches({ section, check }: Place, words: string[]): boolean {
  const text = folded([section.title, checkName(check), check.location].join(' '));
  return words.every((word) => text.includes(word));
}

function SectionButton({ section, onClose }: { section: Section; onClose(): void }): ReactNode {
  const t = useRoundStrings();
  const { goToSection } = useWalk();
  return (
    <Button
      className="place"
      onClick={() => {
        onClose();
        goToSection(section);
      }}
    >
      {section.title} <span className="muted">{t('progress', useCounts([section]))}</span>
    </Button>
  );
}

/** With nothing typed, this is the round's table of contents. */
export function SearchDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useStrings();
  const { places, checklist } = useWalk();
  const [typed, setTyped] = useState('');
  const words = folded(typed).split(/\s+/).filter(Boolean);
  const found = words.length > 0 ? places.filter((place) => matches(place, words)) : undefined;

  return (
    <Dialog title={useRoundStrings()('search')} onClose={onClose}>
      <Input
        type="search"
        label={t('label')}
        data-autofocus
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <div className="search-results stack">
        {found?.length === 0 && <p role="status">{t('nothing')}</p>}
        {found ? (
          <PlaceList places={found} first={30} />
        ) : (
          checklist.sections.map((section) => (
            <SectionButton key={section.id} section={section} onClose={onClose} />
          ))
        )}
      </div>
      {/* The bar has no room for it. */}
      <div className="row end">
        <LanguageSwitch />
      </div>
    </Dialog>
  );
}
