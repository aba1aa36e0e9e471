import { ArrowDown, ArrowUp, Copy, Plus, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type Check,
  type ChecklistContent,
  checksOf,
  type Section,
} from '../../../../shared/checklists/checklist.ts';
import type { Field } from '../../../../shared/checklists/diff.ts';
import {
  changeChecks,
  changeItems,
  duplicate,
  type Ids,
  move,
  moveToSection,
  remove,
  withKind,
} from '../../../../shared/checklists/edit.ts';
import { Button } from '../../../ui/button.tsx';
import { useWords } from '../../../ui/words.ts';
import { CheckFields } from './check-fields.tsx';
import { EquipmentField } from './equipment-field.tsx';
import { TextField } from './fields.tsx';
import { SectionsContext } from './formula-fields.tsx';
import { GuidanceFields, type Guided } from './guidance-fields.tsx';
import type { Edit } from './use-draft.ts';
import type { Choosing } from './use-selection.ts';

/** The chosen checks or, with none, the chosen sections. */
export function chosenItems(content: ChecklistContent, chosen: Ids): Check[] | Section[] {
  const checks = checksOf(content).filter(({ id }) => chosen.has(id));
  return checks.length > 0 ? checks : content.sections.filter(({ id }) => chosen.has(id));
}

function areChecks(items: Check[] | Section[]): items is Check[] {
  return items.every((item) => 'kind' in item);
}

interface PanelProps {
  content: ChecklistContent;
  items: Check[] | Section[];
  edit: Edit;
  choosing: Choosing;
}

function Tools({ content, items, edit, choosing }: PanelProps): ReactNode {
  const t = useWords();
  const ids = new Set(items.map(({ id }) => id));

  function duplicateChosen(): void {
    const made = new Set<string>();
    const next = duplicate(content, ids, () => {
      const id = crypto.randomUUID();
      made.add(id);
      return id;
    });
    const copies = (areChecks(items) ? checksOf(next) : next.sections).map(({ id }) => id);
    edit(() => next);
    choosing.choose(
      copies.filter((id) => made.has(id)),
      'field',
    );
  }

  const tools = [
    { icon: ArrowUp, name: t('editor.up'), act: () => edit((old) => move(old, ids, -1)) },
    { icon: ArrowDown, name: t('editor.down'), act: () => edit((old) => move(old, ids, 1)) },
    {
      icon: Plus,
      name: t(areChecks(items) ? 'editor.addNext' : 'editor.addCheck'),
      act: () => choosing.addCheck(items.at(-1)?.id ?? ''),
    },
    { icon: Copy, name: t('editor.duplicate'), act: duplicateChosen },
    { icon: Trash2, name: t('common.remove'), act: () => edit((old) => remove(old, ids)) },
  ];
  return (
    <div className="editor-tools">
      {tools.map(({ icon, name, act }) => (
        <Button key={name} icon={icon} aria-label={name} title={name} onClick={act} />
      ))}
      {areChecks(items) && content.sections.length > 1 && (
        <select
          className="grow"
          aria-label={t('editor.moveTo')}
          value=""
          onChange={({ target: { value } }) => edit((old) => moveToSection(old, ids, value))}
        >
          <option value="">{t('editor.moveTo')}</option>
          {content.sections.map(({ id, title }) => (
            <option key={id} value={id}>
              {title || t('checklist.untitled')}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function Fields({ content, items, edit }: PanelProps): ReactNode {
  const ids = new Set(items.map(({ id }) => id));
  const change = <Item extends Guided>(
    patch: (item: Item) => Partial<Item>,
    typedIn?: Field,
  ): void =>
    edit(
      (old) => changeItems(old, ids, (item) => ({ ...item, ...patch(item as Guided as Item) })),
      typedIn && `${typedIn} ${[...ids]}`,
    );
  const checks = areChecks(items) ? items : checksOf({ sections: items });
  function setCode(equipmentCode: string | undefined): void {
    const checkIds = new Set(checks.map(({ id }) => id));
    edit(
      (old) => changeChecks(old, checkIds, (check) => ({ ...check, equipmentCode })),
      `equipmentCode ${[...ids]}`,
    );
  }
  return (
    <>
      {areChecks(items) ? (
        <CheckFields
          items={items}
          change={change}
          onKind={(kind) => edit((old) => changeChecks(old, ids, (check) => withKind(check, kind)))}
        />
      ) : (
        <TextField<Section> name="title" items={items} change={change} />
      )}
      <EquipmentField checks={checks} onChange={setCode} />
      <GuidanceFields {...{ content, items }} change={change} />
    </>
  );
}

export function Panel(props: PanelProps): ReactNode {
  const { items, choosing } = props;
  const t = useWords();
  if (items.length === 0) {
    return (
      <div className="editor-panel card stack is-idle">
        <p>{t('editor.nothing')}</p>
        <p className="muted small">{t('editor.keys')}</p>
      </div>
    );
  }
  const checksTitle =
    items.length > 1 ? t('count.checks', { count: items.length }) : t('term.check');
  return (
    <section className="editor-panel card stack" aria-label={t('editor.panel')}>
      <div className="row">
        <h2 className="grow">{areChecks(items) ? checksTitle : t('term.section')}</h2>
        <Button
          look="quiet"
          icon={X}
          aria-label={t('common.close')}
          onClick={() => choosing.choose([])}
        />
      </div>
      <Tools {...props} />
      <SectionsContext value={props.content}>
        <Fields {...props} />
      </SectionsContext>
    </section>
  );
}
