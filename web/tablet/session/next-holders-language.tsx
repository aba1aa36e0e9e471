import { type ReactNode, useEffect } from 'react';
import { LanguagePicker } from '../../ui/language-picker.tsx';
import { KeepLanguageContext, type LanguageKeeper } from '../../ui/words.ts';
import { signingIn } from './language.ts';

const FOR_WHOEVER_SIGNS_IN: LanguageKeeper = { keep: (picked) => signingIn.set({ picked }) };

/** For a screen that the next operator reads while the last is still signed in. */
export function NextHoldersLanguage(): ReactNode {
  useEffect(() => () => signingIn.set(undefined), []);
  return (
    <KeepLanguageContext value={FOR_WHOEVER_SIGNS_IN}>
      <LanguagePicker />
    </KeepLanguageContext>
  );
}
