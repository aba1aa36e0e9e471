import { type ReactNode, useState } from 'react';
import { type Equipment, MAX_TAG_LENGTH, MAX_TAGS } from '../../../shared/equipment/equipment.ts';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror, useRecord } from '../context.ts';
import { EquipmentList } from '../equipment/equipment-list.tsx';
import { searchEquipment, sortedEquipment } from '../equipment/search.ts';
import { useSaving } from '../use-saving.tsx';
import { attachIntent } from './intents.ts';

interface AttachProps {
  tag: string;
  /** What the operator is most likely standing at. It is listed first. */
  atHand: Equipment | undefined;
  onAttached(): void;
}

export function Attach({ tag, atHand, onAttached }: AttachProps): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const record = useRecord();
  const { saving, notSaved, attempt } = useSaving();
  const [typed, setTyped] = useState('');
  const [full, setFull] = useState<Equipment>();
  if (tag.length > MAX_TAG_LENGTH) return <p>{t('scan.tooLong', { most: MAX_TAG_LENGTH })}</p>;

  const others = sortedEquipment(mirror, t.language).filter(({ id }) => id !== atHand?.id);
  const entries = searchEquipment(mirror, t.language, typed) ?? [atHand ?? [], others].flat();

  async function attach(equipment: Equipment): Promise<void> {
    if (saving) return;
    if ((equipment.tags?.length ?? 0) >= MAX_TAGS) setFull(equipment);
    else if ((await attempt(record([attachIntent(t, tag, equipment)]))).saved) onAttached();
  }

  return (
    <>
      <h3>{t('scan.attachTo')}</h3>
      <Input
        type="search"
        label={t('machine.search')}
        maxLength={100}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {notSaved}
      {full && <Notice tone="alarm">{t('scan.full', { name: full.name, most: MAX_TAGS })}</Notice>}
      {entries.length === 0 && <p role="status">{t('machine.noMatch')}</p>}
      <EquipmentList entries={entries} onPick={attach} />
    </>
  );
}
