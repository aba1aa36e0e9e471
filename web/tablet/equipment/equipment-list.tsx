import { type ReactNode, useState } from 'react';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { RETURNS } from '../shell/page.tsx';
import { equipmentAddress } from './address.ts';
import { shownName, viewEquipment } from './view.ts';

const SHOWN_AT_ONCE = 30;

/** Its name, and what tells it from others of that name. */
export function EquipmentLabel({ equipment }: { equipment: Equipment }): ReactNode {
  const { language } = useWords();
  const mirror = useMirror();
  const name = shownName(mirror, language, equipment);
  const register = viewEquipment(mirror);
  const { id, code, type } = equipment;
  const [, parent] = register.lineage(id);
  const checklist = mirror.row('checklist', register.pointsOn(id)[0]?.checks[0].checklistId ?? '');
  const where = parent ? shownName(mirror, language, parent) : !code && checklist?.title;
  return (
    <span className="stack tight grow">
      {name}
      <span className="muted">
        {[code !== name && code, type, where].filter(Boolean).join(' · ')}
      </span>
    </span>
  );
}

interface EquipmentListProps {
  entries: Equipment[];
  /** Without this, each leads to its page. */
  onPick?(equipment: Equipment): void;
}

export function EquipmentList({ entries, onPick }: EquipmentListProps): ReactNode {
  const t = useWords();
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  return (
    <>
      <ul className="stack">
        {entries.slice(0, shown).map((equipment) => (
          <li key={equipment.id}>
            {onPick ? (
              <Button className="tile" onClick={() => onPick(equipment)}>
                <EquipmentLabel equipment={equipment} />
              </Button>
            ) : (
              <LinkButton className="tile" href={equipmentAddress(equipment.id)} state={RETURNS}>
                <EquipmentLabel equipment={equipment} />
              </LinkButton>
            )}
          </li>
        ))}
      </ul>
      {entries.length > shown && (
        <Button onClick={() => setShown(shown + SHOWN_AT_ONCE)}>{t('common.more')}</Button>
      )}
    </>
  );
}
