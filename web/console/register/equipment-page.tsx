import { Layers, Plus, QrCode } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { matching, type TreeNode, typesOf } from '../../../shared/register/tree.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';
import { RegisterTableLinks } from '../import/register-links.tsx';
import { useAddress } from '../shell/address.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { Options } from '../shell/options.tsx';
import { ChosenBar } from './chosen-bar.tsx';
import { AddDialog } from './entry-dialogs.tsx';
import { Suggestions } from './suggestions.tsx';
import { TreeRow } from './tree-row.tsx';
import { useFirst } from './use-first.tsx';
import { useTree } from './use-tree.ts';
import './register.css';

/** A larger tree starts with its places closed. */
const ROWS_AT_ONCE = 100;

function useIds(): [
  ids: Set<string>,
  toggle: (id: string) => void,
  set: (ids: Set<string>) => void,
] {
  const [ids, setIds] = useState(new Set<string>());
  const toggle = useCallback((id: string) => {
    setIds((old) => {
      const next = new Set(old);
      return next.delete(id) ? next : next.add(id);
    });
  }, []);
  return [ids, toggle, setIds];
}

function Tree({ nodes }: { nodes: TreeNode[] }): ReactNode {
  const t = useWords();
  const mayEdit = useMay('supervisor');
  const { query, go } = useAddress();
  const [search, type] = [query.get('search') ?? '', query.get('type') ?? ''];
  const [toggled, onOpen] = useIds();
  const [chosenIds, onChoose, setChosenIds] = useIds();
  const types = useMemo(() => typesOf(nodes), [nodes]);
  const found = useMemo(() => matching(nodes, search, type), [nodes, search, type]);

  const isFlat = search.trim() !== '' || type !== '';
  const isOpen = ({ id }: { id: string }): boolean =>
    toggled.has(id) === nodes.length > ROWS_AT_ONCE;
  const listed = isFlat ? found : nodes.filter(({ places }) => places.every(isOpen));
  const [shown, more] = useFirst(listed, ROWS_AT_ONCE);
  return (
    <div className="stack">
      <div className="row bottom screen-only">
        <Input
          label={t('common.search')}
          type="search"
          maxLength={100}
          placeholder={t('register.searchHint')}
          defaultValue={search}
          onChange={({ target }) => go({ search: target.value })}
        />
        {(types.length > 0 || type) && (
          <Select
            label={t('trail.field.type')}
            value={type}
            onChange={({ target }) => go({ type: target.value })}
          >
            <option value="">{t('common.all')}</option>
            <Options of={[...new Set([...types, type])].filter(Boolean)} text={String} />
          </Select>
        )}
        {types.length > 0 && (
          <LinkButton icon={Layers} href={`/equipment/types?${new URLSearchParams({ type })}`}>
            {t('types.title')}
          </LinkButton>
        )}
        <output className="muted">{t('register.entries', { count: found.length })}</output>
      </div>
      {mayEdit && (
        <ChosenBar
          chosen={nodes.map(({ entry }) => entry).filter(({ id }) => chosenIds.has(id))}
          listedIds={listed.map(({ entry }) => entry.id)}
          onChange={setChosenIds}
        />
      )}
      {shown.length > 0 && (
        <ul className="card flush tree" aria-label={t('register.title')}>
          {shown.map((node) => (
            <TreeRow
              key={node.entry.id}
              {...{ node, isFlat, onOpen, onChoose }}
              isOpen={isOpen(node.entry)}
              isChosen={mayEdit ? chosenIds.has(node.entry.id) : undefined}
            />
          ))}
        </ul>
      )}
      {more}
    </div>
  );
}

export default function EquipmentPage(): ReactNode {
  const t = useWords();
  const mayEdit = useMay('supervisor');
  const { query, nodes } = useTree();
  const filters = useAddress().query;
  return (
    <>
      <Heading title={t('register.title')} lead={t('register.lead')}>
        <LinkButton icon={QrCode} href={`/equipment/tags?${filters}`}>
          {t('checklistPage.tags')}
        </LinkButton>
        <RegisterTableLinks />
        <DialogButton
          label={t('register.add')}
          look="primary"
          icon={Plus}
          dialog={(close) => <AddDialog onClose={close} />}
        />
      </Heading>
      <Listed
        query={query}
        empty={<Empty title={t('register.empty')}>{t('register.emptyHint')}</Empty>}
      >
        {(entries) => (
          <>
            {mayEdit && <Suggestions entries={entries} />}
            <Tree nodes={nodes} />
          </>
        )}
      </Listed>
    </>
  );
}
