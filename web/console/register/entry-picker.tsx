import { type ReactNode, useState } from 'react';
import { entryLabel } from '../../../shared/register/faults.ts';
import { matching, type TreeNode } from '../../../shared/register/tree.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { pathText } from './use-tree.ts';

const OPTIONS_SHOWN = 100;

interface EntryPickerProps {
  label: string;
  nodes: TreeNode[];
  value: string;
  onChange(value: string): void;
  /** Options that are not entries. */
  children: ReactNode;
}

/** A plain list. Where that would be long, a search narrows it. */
export function EntryPicker(props: EntryPickerProps): ReactNode {
  const { label, nodes, value, onChange, children } = props;
  const t = useWords();
  const [search, setSearch] = useState('');
  const found = matching(nodes, search);
  const isLong = nodes.length > OPTIONS_SHOWN;
  // Places are what is most often wanted.
  const ranked = isLong ? [...found.filter(({ inside }) => inside > 0), ...found] : found;
  const chosen = isLong ? nodes.filter(({ entry }) => entry.id === value) : [];
  const shown = [...new Set([...chosen, ...ranked])].slice(0, OPTIONS_SHOWN);
  return (
    <>
      {isLong && (
        <Input
          label={t('common.labelled', { label, text: t('common.search') })}
          type="search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      <Select
        {...{ label, value }}
        hint={found.length > OPTIONS_SHOWN ? t('register.narrow') : undefined}
        onChange={({ target }) => onChange(target.value)}
      >
        {children}
        {shown.map(({ entry, places }) => (
          <option key={entry.id} value={entry.id}>
            {pathText([...places, { name: entryLabel(entry) }])}
          </option>
        ))}
      </Select>
    </>
  );
}
