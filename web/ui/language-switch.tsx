import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { LANGUAGE_NAMES } from '../../shared/words/languages.ts';
import { Button } from './button.tsx';
import { chooseLanguage, useLanguage } from './words.ts';

/** Offers the other language, in that language. */
export function LanguageSwitch(): ReactNode {
  const other = useLanguage() === 'en' ? 'zh-CN' : 'en';
  return (
    <Button look="quiet" icon={Languages} lang={other} onClick={() => chooseLanguage(other)}>
      {LANGUAGE_NAMES[other]}
    </Button>
  );
}
