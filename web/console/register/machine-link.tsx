import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { QueryOf } from '../../../shared/api/endpoint.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { findEquipment } from '../../../shared/register/machine-api.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';

/** Nothing, where the register has no such equipment. */
export function MachineLink({ of: query }: { of: QueryOf<typeof findEquipment> }): ReactNode {
  const t = useWords();
  const enabled = Object.values(query).some(Boolean);
  const entry = useApi(findEquipment, { query }, { still: true, enabled }).data?.entry;
  if (!entry) return null;
  return (
    <p className="small">
      <Link href={`/equipment/${entry.id}`}>
        {t('register.machineLink', { name: entryLabel(entry) })}
      </Link>
    </p>
  );
}
