import { Cog } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { RETURNS } from '../shell/page.tsx';
import { equipmentAddress } from './address.ts';
import { shownName } from './view.ts';

interface MachineLinkProps {
  equipment: Equipment | undefined;
  onLeave?(): void;
}

/** Leads to a machine's page, whose Back leads here again. */
export function MachineLink({ equipment, onLeave }: MachineLinkProps): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  if (!equipment) return null;
  return (
    <LinkButton icon={Cog} href={equipmentAddress(equipment.id)} state={RETURNS} onClick={onLeave}>
      {t('machine.open', { name: shownName(mirror, t.language, equipment) })}
    </LinkButton>
  );
}
