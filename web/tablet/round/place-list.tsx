import { ChevronDown, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/rounds/progress.ts';
import { Button } from '../../ui/button.tsx';
import { useCommonStrings } from '../../ui/common-strings.ts';
import { useWalk } from './walk-context.ts';
import './dialogs.css';

const PAGE = 50;
/** Screens on which a few checks fit above a dialog's form, or beside it. */
const ROOMY = '(min-height: 70em), (min-width: 56em) and (min-height: 40em)';

/** Checks listed in a dialog. Tapping one closes the dialog and goes there. */
export function PlaceList({ places, first }: { places: Place[]; first: number }): ReactNode {
  const t = useCommonStrings();
  const { dialog, goTo } = useWalk();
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
            {t('more')}
          </Button>
        </li>
      )}
    </ul>
  );
}

/** A warning about some checks. On a small screen they are listed only once it is tapped. */
export function FoldedPlaces({ warning, places }: { warning: string; places: Place[] }): ReactNode {
  const [startsOpen] = useState(() => matchMedia(ROOMY).matches);
  if (places.length === 0) return null;
  return (
    <details className="folded-places" open={startsOpen}>
      <summary className="notice warn">
        <TriangleAlert aria-hidden />
        <span className="grow">{warning}</span>
        <ChevronDown aria-hidden />
      </summary>
      <PlaceList places={places} first={3} />
    </details>
  );
}
