import { ScanQrCode, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { equipmentOfTag } from '../../../shared/tags/tag.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror, useRecord } from '../context.ts';
import { useJustShown } from '../double-tap.ts';
import { MachineLink } from '../equipment/machine-link.tsx';
import { shownName, viewEquipment } from '../equipment/view.ts';
import { useSaving } from '../use-saving.tsx';
import { Attach } from './attach.tsx';
import { detachIntent } from './intents.ts';

interface AttachedProps {
  tag: string;
  equipment: Equipment;
  onGo(): void;
}

function Attached({ tag, equipment, onGo }: AttachedProps): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const record = useRecord();
  const { saving, notSaved, attempt } = useSaving();
  const disabled = useJustShown() || saving;
  const undo = (): unknown => attempt(record([detachIntent(mirror, tag, equipment)]));
  return (
    <>
      <p role="status" className="typed">
        {t('scan.attached', { tag, name: shownName(mirror, t.language, equipment) })}
      </p>
      {notSaved}
      <div className="row spread">
        <Button icon={Undo2} disabled={disabled} onClick={undo}>
          {t('scan.undo')}
        </Button>
        <Button look="primary" disabled={disabled} onClick={onGo}>
          {t('scan.goThere')}
        </Button>
      </div>
    </>
  );
}

interface ScannedProps {
  tag: string;
  atHand: Equipment | undefined;
  /** Other things that an unknown code may be. */
  children?: ReactNode;
  onGo(): void;
  onAgain(): void;
}

/** A tag that did not lead anywhere: it is unknown, or its machine is not in this round. */
export function Scanned({ tag, atHand, children, onGo, onAgain }: ScannedProps): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const equipment = equipmentOfTag(viewEquipment(mirror), tag);
  const [attached, setAttached] = useState(false);
  if (equipment && attached) return <Attached {...{ tag, equipment, onGo }} />;
  return (
    <>
      <Notice tone="warn">
        <p role="status" className="typed">
          {equipment
            ? t('scan.elsewhere', { name: shownName(mirror, t.language, equipment) })
            : t('scan.unknown', { tag: tag.slice(0, 100) })}
        </p>
      </Notice>
      <div className="row">
        {equipment ? <MachineLink equipment={equipment} /> : children}
        <Button icon={ScanQrCode} onClick={onAgain}>
          {t('scan.again')}
        </Button>
      </div>
      {!equipment && <Attach tag={tag} atHand={atHand} onAttached={() => setAttached(true)} />}
    </>
  );
}
