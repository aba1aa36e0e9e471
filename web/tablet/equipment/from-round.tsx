import type { ReactNode } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import { namedBy } from '../../../shared/equipment/entries.ts';
import { useMirror } from '../context.ts';
import { useController } from '../rounds/round-context.ts';
import { MachineLink } from './machine-link.tsx';
import { viewEquipment } from './view.ts';

/** Leads to the page of a check's machine or, with no check, to that of the section. */
export default function FromRound({
  section,
  check,
}: Pick<Place, 'section'> & Partial<Place>): ReactNode {
  const { places, hand, goToFirstOf } = useController();
  const register = viewEquipment(useMirror());

  // A round opens again at the check in hand, so that has to be one of these.
  function keepPlace(): void {
    const here = places.filter((each) => (check ? each.check === check : each.section === section));
    if (!here.some((each) => each === hand.get()?.place)) goToFirstOf(here);
  }

  const equipment = register.get(check ? namedBy(section, check) : section.id);
  return <MachineLink equipment={equipment} onLeave={keepPlace} />;
}
