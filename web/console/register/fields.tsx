import { type ReactNode, useId, useState } from 'react';
import { MAX_LENGTHS } from '../../../shared/checklists/checklist.ts';
import { MAX_TYPE_LENGTH } from '../../../shared/equipment/equipment.ts';
import type { ListedEntry } from '../../../shared/register/api.ts';
import { typesOf } from '../../../shared/register/tree.ts';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FILLED } from '../shell/form.tsx';
import { EntryPicker } from './entry-picker.tsx';
import { useTree } from './use-tree.ts';

export function NameFields({ entry }: { entry?: ListedEntry }): ReactNode {
  const t = useWords();
  return (
    <>
      <Input
        label={t('term.name')}
        name="name"
        defaultValue={entry?.name}
        maxLength={MAX_LENGTHS.title}
        autoComplete="off"
        data-autofocus
        {...FILLED}
      />
      <Input
        label={t('trail.field.code')}
        hint={t(entry?.code ? 'register.oldCodeHint' : 'register.codeHint')}
        name="code"
        defaultValue={entry?.code}
        maxLength={MAX_LENGTHS.equipmentCode}
        autoComplete="off"
      />
    </>
  );
}

export function TypeField({ value, focus }: { value?: string; focus?: true }): ReactNode {
  const t = useWords();
  const listId = useId();
  return (
    <>
      <Input
        label={t('trail.field.type')}
        hint={t('register.typeHint')}
        name="type"
        list={listId}
        defaultValue={value}
        maxLength={MAX_TYPE_LENGTH}
        autoComplete="off"
        data-autofocus={focus}
      />
      <datalist id={listId}>
        {typesOf(useTree().nodes).map((type) => (
          <option key={type} value={type} />
        ))}
      </datalist>
    </>
  );
}

/** The field `parentId`. It offers nothing that is among or inside the entries that are `moving`. */
export function PlaceField({
  value = '',
  moving,
}: {
  value?: string;
  moving: ListedEntry[];
}): ReactNode {
  const t = useWords();
  const [parentId, setParentId] = useState(value);
  const ids = new Set(moving.map(({ id }) => id));
  const nodes = useTree().nodes.filter(
    ({ entry, places }) => !ids.has(entry.id) && !places.some(({ id }) => ids.has(id)),
  );
  return (
    <>
      <input type="hidden" name="parentId" value={parentId} />
      <EntryPicker
        label={t('trail.field.place')}
        nodes={nodes}
        value={parentId}
        onChange={setParentId}
      >
        <option value="">{t('register.noPlace')}</option>
      </EntryPicker>
    </>
  );
}
