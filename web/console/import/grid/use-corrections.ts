import { useDeferredValue, useMemo, useState } from 'react';
import { MAX_BLOCKS, type Mapping } from '../../../../shared/import/mapping/mapping.ts';
import { type Offer, offersAfter, type Step } from '../../../../shared/import/pointing/alike.ts';
import {
  type Correction,
  correct,
  type Place,
} from '../../../../shared/import/pointing/correct.ts';
import type { Sheet } from '../../../../shared/import/sheet.ts';
import { useWords } from '../../../ui/words.ts';

interface Corrections {
  /** What was last done, in words. An undo ends it, and its offers. */
  said: string | undefined;
  offers: Offer[];
  say(place: Place, correction: Correction, text: string): void;
  take(offer: Offer): void;
}

export function useCorrections(
  sheets: Sheet[],
  mapping: Mapping,
  setMapping: (mapping: Mapping) => void,
): Corrections {
  const t = useWords();
  const [done, setDone] = useState<{ after: Mapping; said: string; step?: Step }>();
  const last = done?.after === mapping ? done : undefined;
  // Every other table is tried, so the correction itself is shown first.
  const settled = useDeferredValue(last);
  const offers = useMemo(
    () => (settled?.step ? offersAfter(sheets, settled.after, settled.step) : []),
    [sheets, settled],
  );
  return {
    said: last?.said,
    offers: settled === last ? offers : [],
    say(place, correction, said) {
      const after = correct(sheets, mapping, place, correction);
      if (after.blocks.length > MAX_BLOCKS)
        return setDone({ after: mapping, said: t('import.tooManyTables', { most: MAX_BLOCKS }) });
      setMapping(after);
      setDone({ after, said, step: { before: mapping, place, correction } });
    },
    take(offer) {
      const after = offer.take();
      setMapping(after);
      setDone({ after, said: t('import.done'), step: last?.step });
    },
  };
}
