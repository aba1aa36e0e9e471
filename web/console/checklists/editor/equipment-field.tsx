import { type ReactNode, useId, useMemo } from 'react';
import { type Check, MAX_LENGTHS } from '../../../../shared/checklists/checklist.ts';
import { matchKey } from '../../../../shared/equipment/equipment.ts';
import { codesOf, entryLabel } from '../../../../shared/register/faults.ts';
import { matching } from '../../../../shared/register/tree.ts';
import { storable } from '../../../../shared/text.ts';
import { Input } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { useTree } from '../../register/use-tree.ts';
import { shared } from './fields.tsx';

const MAX_SUGGESTIONS = 30;

interface EquipmentFieldProps {
  /** The chosen checks, or those of the chosen sections. */
  checks: Check[];
  onChange(equipmentCode: string | undefined): void;
}

export function EquipmentField({ checks, onChange }: EquipmentFieldProps): ReactNode {
  const t = useWords();
  const listId = useId();
  const { query, nodes } = useTree();
  const { value: typed = '', differs } = shared(checks.map((check) => check.equipmentCode ?? ''));
  const coded = useMemo(() => nodes.filter(({ entry }) => entry.code), [nodes]);
  const byCode = useMemo(
    () =>
      new Map(query.data?.flatMap((each) => codesOf(each).map((code) => [matchKey(code), each]))),
    [query.data],
  );

  function hint(): string {
    const known = byCode.get(matchKey(typed));
    if (known) return entryLabel(query.data?.find(({ id }) => id === known.mergedInto) ?? known);
    return t(typed && query.data ? 'editor.equipmentNew' : 'editor.equipmentHint');
  }

  if (checks.length === 0) return null;
  return (
    <>
      <Input
        label={t('checklist.field.equipmentCode')}
        hint={hint()}
        list={listId}
        autoComplete="off"
        maxLength={MAX_LENGTHS.equipmentCode}
        value={typed}
        placeholder={differs ? t('editor.differs') : undefined}
        onChange={({ target }) => onChange(storable(target.value).trimStart() || undefined)}
      />
      <datalist id={listId}>
        {matching(coded, typed)
          .slice(0, MAX_SUGGESTIONS)
          .map(({ entry: { id, code, name } }) => (
            <option key={id} value={code} label={name} />
          ))}
      </datalist>
    </>
  );
}
