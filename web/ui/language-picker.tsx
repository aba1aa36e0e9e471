import { Check, Languages, UserRound } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../shared/words/languages.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Notice } from './notice.tsx';
import { KeepLanguageContext, loadLanguage, showLanguage, useWords } from './words.ts';

function LanguageDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const { owner, keep } = useContext(KeepLanguageContext);
  const [failed, setFailed] = useState(false);
  /** It is kept before it shows, so that what is on screen is what a restart brings back. */
  async function pick(language: Language): Promise<void> {
    await loadLanguage(language);
    await keep(language);
    await showLanguage(language);
  }
  return (
    <Dialog title={t('language.title')} className="languages" onClose={onClose}>
      {owner && (
        <p className="row">
          <UserRound aria-hidden />
          <strong>{owner}</strong>
        </p>
      )}
      {LANGUAGES.map((language) => (
        <Button
          key={language}
          lang={language}
          icon={language === t.language ? Check : undefined}
          aria-pressed={language === t.language}
          onClick={() => pick(language).then(onClose, () => setFailed(true))}
        >
          {LANGUAGE_NAMES[language]}
        </Button>
      ))}
      {failed && <Notice tone="alarm">{t('language.notLoaded')}</Notice>}
    </Dialog>
  );
}

/** Each language is named in itself, for a reader who cannot read the present one. */
export function LanguagePicker(): ReactNode {
  const t = useWords();
  const [isOpen, setOpen] = useState(false);
  const text = LANGUAGE_NAMES[t.language];
  return (
    <>
      <Button
        look="quiet"
        icon={Languages}
        aria-label={t('common.labelled', { label: t('language.title'), text })}
        onClick={() => setOpen(true)}
      >
        <span>{text}</span>
      </Button>
      {isOpen && <LanguageDialog onClose={() => setOpen(false)} />}
    </>
  );
}
