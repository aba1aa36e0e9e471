import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { type ChecklistVersion, checkName } from '../../../shared/checklists/checklist.ts';
import type { TypeCheck, TypeList } from '../../../shared/equipment-types/type-checks.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { typesOf } from '../../../shared/register/tree.ts';
import { Select } from '../../ui/field.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useDescribe } from '../checklists/describe.ts';
import { useTree } from '../register/use-tree.ts';
import { useAddress } from '../shell/address.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Options } from '../shell/options.tsx';
import { RowActions, Table } from '../shell/table.tsx';
import type { Closing } from './change-dialog.tsx';
import { AddDialog, EditDialog, RemoveDialog } from './check-dialogs.tsx';
import { Lacking } from './lacking.tsx';
import { type TypeView, useFleet } from './use-fleet.ts';

function Exceptions({
  check: { exceptions, lacking, checklist },
}: {
  check: TypeCheck;
}): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  return (
    <>
      {exceptions.length > 0 && (
        <details>
          <summary>{t('types.differ', { count: exceptions.length })}</summary>
          {exceptions.map(({ member: { check, listing }, fields }) => (
            <div key={check.id} className="small typed">
              <strong>{entryLabel(listing.machine)}</strong>
              {fields.map((field) => (
                <div key={field}>
                  {t('common.labelled', {
                    label: t(`checklist.field.${field}`),
                    text: describe.field(field, check, checklist) || t('checklist.none'),
                  })}
                </div>
              ))}
            </div>
          ))}
        </details>
      )}
      {lacking.length > 0 && (
        <details>
          <summary>{t('types.without', { count: lacking.length })}</summary>
          <p className="small">{t.list(lacking.map(({ machine }) => entryLabel(machine)))}</p>
        </details>
      )}
    </>
  );
}

interface ListProps extends Closing {
  view: TypeView;
  list: TypeList;
}

function ListChecks({
  view,
  list: { checklist, listings, checks },
  onClose,
}: ListProps): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const [model] = listings.toSorted((a, b) => b.checks.size - a.checks.size);
  const closing =
    (close: () => void): Closing['onClose'] =>
    (published) => {
      close();
      onClose(published);
    };
  if (!model) return null;
  return (
    <section className="stack" aria-label={checklist.title}>
      <div className="row">
        <h2 className="grow">
          <Link href={`/checklists/${checklist.id}`}>{checklist.title}</Link>
        </h2>
        <DialogButton
          label={t('types.add')}
          icon={Plus}
          dialog={(close) => <AddDialog {...{ view, model }} onClose={closing(close)} />}
        />
      </div>
      <Table actions columns={['term.check', 'types.machines', 'types.exceptions']}>
        {checks.map((check) => (
          <tr key={check.key}>
            <th scope="row">
              {checkName(check.usual.check)}
              <div className="muted small">
                {describe.check({ ...check.usual.check, equipmentCode: undefined }, checklist)}
              </div>
            </th>
            <td>{t('types.having', { count: check.members.length, total: listings.length })}</td>
            <td>
              <Exceptions check={check} />
            </td>
            <RowActions>
              <DialogButton
                label={t('common.edit')}
                dialog={(close) => <EditDialog {...{ view, check }} onClose={closing(close)} />}
              />
              <DialogButton
                label={t('common.remove')}
                dialog={(close) => <RemoveDialog {...{ view, check }} onClose={closing(close)} />}
              />
            </RowActions>
          </tr>
        ))}
      </Table>
    </section>
  );
}

function TypeChecks({ type }: { type: string }): ReactNode {
  const t = useWords();
  const [published, onClose] = useState<ChecklistVersion[]>();
  const versions = published?.map(({ title, version }) =>
    t('common.aside', { text: title, aside: t('term.versionNumber', { version }) }),
  );
  return (
    <Loaded query={useFleet(type)}>
      {(view) => (
        <>
          {versions && <Notice>{t('types.published', { versions: t.list(versions) })}</Notice>}
          {view.lists.length === 0 && <Notice>{t('types.noChecks')}</Notice>}
          {view.lists.length > 0 && <Lacking {...{ view, onClose }} />}
          {view.lists.map((list) => (
            <ListChecks key={list.checklist.id} {...{ view, list, onClose }} />
          ))}
        </>
      )}
    </Loaded>
  );
}

export default function TypePage(): ReactNode {
  const t = useWords();
  const { query: address, go } = useAddress();
  const { query, nodes } = useTree();
  const types = typesOf(nodes);
  const type = address.get('type') || types[0];
  return (
    <>
      <Heading title={t('types.title')} lead={t('types.lead')} />
      <Loaded query={query}>
        {() =>
          type ? (
            <>
              <div className="row">
                <Select
                  label={t('trail.field.type')}
                  value={type}
                  onChange={({ target }) => go({ type: target.value })}
                >
                  <Options of={[...new Set([...types, type])]} text={String} />
                </Select>
              </div>
              <TypeChecks key={type} type={type} />
            </>
          ) : (
            <Empty title={t('types.empty')}>{t('types.emptyHint')}</Empty>
          )
        }
      </Loaded>
    </>
  );
}
