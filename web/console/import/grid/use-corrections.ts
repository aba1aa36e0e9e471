import { useDeferredValue, useMemo, useState } from 'react';
import type { Draft } from '../../../../shared/import/draft/draft.ts';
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
  /** What was last done, and how many checks it gained or lost. An undo ends it, and its offers. */
  said: string | undefined;
  offers: Offer[];
  say(place: Place, correction: Correction, text: string): void;
  take(offer: Offer): void;
}

export function useCorrections(
  sheets: Sheet[],
  mapping: Mapping,
  draft: Draft | undefined,
  setMapping: (mapping: Mapping) => void,
): Corrections {
  const t = useWords();
  const [done, setDone] = useState<{ after: Mapping; said: string; step?: Step; had?: number }>();
  const last = done?.after === mapping ? done : undefined;
  // Every other table is tried, so the correction itself is shown first.
  const settled = useDeferredValue(last);
  const offers = useMemo(
    () => (settled?.step ? offersAfter(sheets, settled.after, settled.step) : []),
    [sheets, settled],
  );
  const had = draft?.sections.reduce((sum, { checks }) => sum + checks.length, 0);
  const gained = had === undefined ? 0 : had - (last?.had ?? had);
  const change = t(gained > 0 ? 'import.gained' : 'import.lost', { count: Math.abs(gained) });
  return {
    said: last && (gained === 0 ? last.said : `${last.said} (${change})`),
    offers: settled === last ? offers : [],
    say(place, correction, said) {
      const after = correct(sheets, mapping, place, correction);
      if (after.blocks.length > MAX_BLOCKS)
        return setDone({ after: mapping, said: t('import.tooManyTables', { most: MAX_BLOCKS }) });
      setMapping(after);
      setDone({ after, had, said, step: { before: mapping, place, correction } });
    },
    take(offer) {
      const after = offer.take();
      setMapping(after);
      setDone({ after, had, said: t('import.done'), step: last?.step });
    },
  };
}
