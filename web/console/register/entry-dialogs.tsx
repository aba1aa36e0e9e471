import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import {
  addEquipment,
  EDITED_FIELDS,
  type Edit,
  editEquipment,
  type ListedEntry,
  removeEquipment,
} from '../../../shared/register/api.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { tidied } from '../../../shared/text.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { Input } from '../api.ts';
import { ActionDialog } from '../shell/dialogs.tsx';
import type { Fields } from '../shell/form.tsx';
import { NameFields, PlaceField, TypeField } from './fields.tsx';

export function AddDialog({
  parentId,
  onClose,
}: {
  parentId?: string;
  onClose(): void;
}): ReactNode {
  const t = useWords();
  const [id] = useState(() => crypto.randomUUID());
  function inputOf(field: Fields): Input<typeof addEquipment> {
    const [name = '', code, type, parentId] = EDITED_FIELDS.map(
      (each) => tidied(field(each)) || undefined,
    );
    return { body: { id, name, code, type, parentId } };
  }
  return (
    <ActionDialog title={t('register.add')} endpoint={addEquipment} {...{ inputOf, onClose }}>
      <NameFields />
      <TypeField />
      <PlaceField value={parentId} moving={[]} />
    </ActionDialog>
  );
}

type Field = (typeof EDITED_FIELDS)[number];

/** Only what was changed in the form, so that a colleague's change to another field stays. */
function editOf(entry: ListedEntry, names: readonly Field[], field: Fields): Edit {
  const changed = names.filter((name) => tidied(field(name)) !== (entry[name] ?? ''));
  return {
    id: entry.id,
    from: Object.fromEntries(changed.map((name) => [name, entry[name] ?? null])),
    to: Object.fromEntries(changed.map((name) => [name, tidied(field(name)) || null])),
  };
}

export interface EntriesProps {
  entries: ListedEntry[];
  onClose(): void;
  /** By default the dialog closes. */
  onDone?(): void;
}

/** "Move · Feed pump", or "Move · 40 entries". */
function useTitle(action: string, [first, ...others]: ListedEntry[]): string {
  const t = useWords();
  const count = others.length + 1;
  return `${action} · ${first && count === 1 ? entryLabel(first) : t('register.entries', { count })}`;
}

const ACTIONS = { type: 'register.setType', parentId: 'register.move' } as const;

/** Edits `only` one field of several entries, or every field of one. */
export function EditDialog(props: EntriesProps & { only?: keyof typeof ACTIONS }): ReactNode {
  const { only, onDone = props.onClose } = props;
  const client = useQueryClient();
  const t = useWords();
  const [entries] = useState(props.entries);
  const names = only ? [only] : EDITED_FIELDS;
  const differ = (name: Field): boolean => new Set(entries.map((each) => each[name])).size > 1;
  const shared = (name: Field): string | undefined =>
    differ(name) ? undefined : entries[0]?.[name];
  // These pages are not polled, so after a stale edit the next try would be stale too.
  function onClose(): void {
    client.invalidateQueries();
    props.onClose();
  }
  return (
    <ActionDialog
      title={useTitle(t(only ? ACTIONS[only] : 'common.edit'), entries)}
      endpoint={editEquipment}
      inputOf={(field) => ({ body: { edits: entries.map((each) => editOf(each, names, field)) } })}
      {...{ onClose, onDone }}
    >
      {only && differ(only) && <Notice>{t('register.differ')}</Notice>}
      {!only && <NameFields entry={entries[0]} />}
      {only !== 'parentId' && <TypeField value={shared('type')} focus={only && true} />}
      {only !== 'type' && <PlaceField value={shared('parentId')} moving={entries} />}
    </ActionDialog>
  );
}

export function RemoveDialog({ entries, onClose, onDone }: EntriesProps): ReactNode {
  const t = useWords();
  return (
    <ActionDialog
      title={useTitle(t('common.remove'), entries)}
      submitLabel={t('common.remove')}
      danger
      endpoint={removeEquipment}
      inputOf={() => ({ body: { ids: entries.map(({ id }) => id) } })}
      {...{ onClose, onDone }}
    >
      <p>{t('register.removeHint')}</p>
    </ActionDialog>
  );
}
