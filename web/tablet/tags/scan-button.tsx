import { ScanQrCode } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { equipmentOfTag } from '../../../shared/tags/tag.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { equipmentAddress } from '../equipment/address.ts';
import { RETURNS } from '../shell/page.tsx';
import type { Saved } from '../use-saving.tsx';
import { Scanner } from './scanner.tsx';

/** Outside a round, a tag leads to its machine's page, and nothing is recorded. */
export default function ScanButton({ atHand }: { atHand?: Equipment }): ReactNode {
  const t = useWords();
  const [open, setOpen] = useState(false);
  const [, navigate] = useLocation();

  function follow(tag: string, register: Register): Promise<Saved> | undefined {
    const { id } = equipmentOfTag(register, tag) ?? {};
    if (!id) return undefined;
    if (id !== atHand?.id) navigate(equipmentAddress(id), { state: RETURNS });
    return Promise.resolve({ saved: true });
  }

  return (
    <>
      <Button icon={ScanQrCode} aria-label={t('round.scan')} onClick={() => setOpen(true)} />
      <Scanner
        {...{ open, follow }}
        onOpen={() => setOpen(true)}
        onClose={() => setOpen(false)}
        atHand={() => atHand}
      />
    </>
  );
}
