import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { useWords } from '../../ui/words.ts';
import { Advice } from './critical-dialog.tsx';
import { PlaceList } from './place-list.tsx';
import { useController } from './round-context.ts';
import { useWorked } from './use-worked.ts';
import Workings, { Result } from './workings.tsx';

/** How a calculated reading came about. To change it, the operator goes to one of its inputs. */
export function CalculatedDialog({ place, onClose }: { place: Place; onClose(): void }): ReactNode {
  const { check } = place;
  const t = useWords();
  const { places } = useController();
  const worked = useWorked(check);
  const inputs = places.filter((each) => worked?.sourceIds.includes(each.check.id));
  return (
    <Dialog title={checkName(check)} onClose={onClose}>
      {check.instructions && <p className="typed">{check.instructions}</p>}
      {worked && <Result worked={worked} />}
      <Workings place={place} />
      {worked?.critical && <Advice place={place} />}
      <p>{t('round.correctInput')}</p>
      <PlaceList places={inputs} first={10} />
    </Dialog>
  );
}
