import { CopyCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { areaName, columnName } from '../../../../shared/import/mapping/areas.ts';
import type { Offer } from '../../../../shared/import/pointing/alike.ts';
import { clip } from '../../../../shared/import/texts.ts';
import type { Words } from '../../../../shared/words/words.ts';
import { Button } from '../../../ui/button.tsx';
import { useWords } from '../../../ui/words.ts';

export const OFFER_KEY = 'D';
const MAX_NAMED = 40;
const MAX_NAME = 40;

export function offerName(t: Words, { like, runs, places }: Offer): string {
  const count = places.length;
  if (like === 'tables' || like === 'sheets') return t(`import.same.${like}`, { count });
  return t(`import.same.${like}.${runs}`, { count });
}

/** "9 Belt, 14 Fan, Roof: 3 Drains" */
export function offerPlaces(t: Words, { like, runs, places }: Offer, open: string): string {
  const names = places.slice(0, MAX_NAMED).map(({ sheet, area, name = '' }, at) => {
    if (like === 'sheets') return sheet;
    const line = runs === 'down' ? `${area.top + 1}` : columnName(area.left);
    const text = `${like === 'tables' ? areaName(area) : line} ${clip(name, MAX_NAME)}`.trim();
    const isNamed = sheet === (places[at - 1]?.sheet ?? open);
    return isNamed ? text : t('common.labelled', { label: sheet, text });
  });
  return t.list(places.length > MAX_NAMED ? [...names, '…'] : names);
}

interface OffersProps {
  offers: Offer[];
  /** The sheet that is showing. */
  open: string;
  onTake(offer: Offer): void;
  /** It has the pointer or the focus, so the grid marks what it would change. */
  onConsider(offer: Offer): void;
}

export function Offers({ offers, open, onTake, onConsider }: OffersProps): ReactNode {
  const t = useWords();
  return offers.map((offer, at) => (
    <Button
      key={offer.like}
      icon={CopyCheck}
      className="point-offer"
      title={offerPlaces(t, offer, open)}
      aria-keyshortcuts={at === 0 ? OFFER_KEY : undefined}
      onMouseDown={(event) => event.preventDefault()}
      onPointerEnter={() => onConsider(offer)}
      onFocus={() => onConsider(offer)}
      onClick={() => onTake(offer)}
    >
      <span>
        {offerName(t, offer)} <small>{offerPlaces(t, offer, open)}</small>
      </span>
    </Button>
  ));
}
