import { type ReactNode, useState } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { Folded } from './folded.tsx';
import { useController } from './round-context.ts';
import './dialogs.css';

const PAGE = 50;

/** Checks listed in a dialog. Tapping one closes the dialog and goes there. */
export function PlaceList({ places, first }: { places: Place[]; first: number }): ReactNode {
  const t = useWords();
  const { dialog, goTo } = useController();
  const [shown, setShown] = useState(first);
  return (
    <ul className="stack">
      {places.slice(0, shown).map((place) => (
        <li key={place.check.id}>
          <Button
            className="place"
            onClick={() => {
              dialog.set(undefined);
              goTo(place);
            }}
          >
            {checkName(place.check)} <span className="muted">{place.section.title}</span>
          </Button>
        </li>
      ))}
      {places.length > shown && (
        <li>
          <Button look="quiet" onClick={() => setShown(shown + PAGE)}>
            {t('common.more')}
          </Button>
        </li>
      )}
    </ul>
  );
}

/** A warning about some checks. On a small screen they are listed only once it is tapped. */
export function FoldedPlaces({ warning, places }: { warning: string; places: Place[] }): ReactNode {
  if (places.length === 0) return null;
  return (
    <Folded warning={warning}>
      <PlaceList places={places} first={3} />
    </Folded>
  );
}
