import { useEffect } from 'react';
import { LANGUAGES, type Language } from '../../../shared/words/languages.ts';
import type { Store } from '../../store/store.ts';
import { deviceLanguage, type LanguageKeeper, showLanguage } from '../../ui/words.ts';
import type { Mirror } from '../../view/mirror.ts';
import { useRuntime, useSelected } from '../context.ts';
import { createSignal, useSignal } from '../signal.ts';
import { keep, useKept } from './kept.ts';

/** What an operator picked on this tablet. */
interface Choice {
  language: Language;
  /** What the console had set for them at the time. If that changes, it is the newer choice. */
  inPlaceOf?: Language;
}

/**
 * Set while someone is choosing their name or typing their PIN. What they pick is kept only once
 * they have signed in, since until then it is not known whose choice it is.
 */
export const signingIn = createSignal<{ operatorId?: string; picked?: Language } | undefined>(
  undefined,
);

/** In `localStorage`, so that a start can load the right words before the store is open. */
const LAST_SHOWN = 'lastShownLanguage';

export function lastShownLanguage(): Language | undefined {
  return LANGUAGES.find((language) => language === localStorage.getItem(LAST_SHOWN));
}

export function keepOperatorLanguage(
  store: Store,
  mirror: Mirror,
  operatorId: string,
  language: Language,
): Promise<boolean> {
  const inPlaceOf = mirror.row('operator', operatorId)?.language;
  return keep<Choice>(store, `language/${operatorId}`, { language, inPlaceOf });
}

/** Undefined for a newcomer, and for a language that only a newer release has. */
export function useOperatorLanguage(operatorId = ''): Language | undefined {
  const assigned = useSelected((mirror) => mirror.row('operator', operatorId)?.language);
  const choice = useKept<Choice>(`language/${operatorId}`);
  const own = choice && choice.inPlaceOf === assigned ? choice.language : assigned;
  return LANGUAGES.find((language) => language === own);
}

/** Shows the language of whoever holds the tablet, and gives the way to keep what they pick. */
export function useHoldersLanguage(signedInId: string | undefined): LanguageKeeper {
  const { store, mirror } = useRuntime();
  const arrival = useSignal(signingIn);
  const holderId = arrival ? arrival.operatorId : signedInId;
  const own = useOperatorLanguage(holderId);
  const owner = useSelected((mirror) => mirror.row('operator', holderId ?? '')?.name);
  const language = arrival?.picked ?? own ?? deviceLanguage();
  useEffect(() => {
    // If it cannot be loaded, the work goes on in the language before.
    showLanguage(language)
      .then(() => localStorage.setItem(LAST_SHOWN, language))
      .catch(() => {});
  }, [language]);

  return {
    owner,
    async keep(picked) {
      if (arrival) signingIn.set({ ...arrival, picked });
      else if (signedInId) await keepOperatorLanguage(store, mirror.current(), signedInId, picked);
    },
  };
}
