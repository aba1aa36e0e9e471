import { type Dispatch, type ReactNode, type SetStateAction, useState } from 'react';
import {
  type Check,
  type ChecklistContent,
  type ChecklistVersion,
  checkName,
} from '../../../shared/checklists/checklist.ts';
import { addCheck, withKind } from '../../../shared/checklists/edit.ts';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import {
  addToAll,
  asOn,
  changeCheck,
  removeFromAll,
} from '../../../shared/equipment-types/change-type.ts';
import type { Listing } from '../../../shared/equipment-types/fleet.ts';
import type { Member, TypeCheck } from '../../../shared/equipment-types/type-checks.ts';
import { useWords } from '../../ui/words.ts';
import { CheckFields } from '../checklists/editor/check-fields.tsx';
import { SecondLanguageContext, shared } from '../checklists/editor/fields.tsx';
import { SectionsContext } from '../checklists/editor/formula-fields.tsx';
import { GuidanceFields } from '../checklists/editor/guidance-fields.tsx';
import { ChangeDialog, type Closing } from './change-dialog.tsx';
import type { TypeView } from './use-fleet.ts';

export const newId = (): string => crypto.randomUUID();

interface FieldsProps {
  items: Check[];
  setItems: Dispatch<SetStateAction<Check[]>>;
  /** The model's checklist, whose checks stand for each machine's own. */
  content: ChecklistContent;
  checklists: ChecklistVersion[];
}

function Fields({ items, setItems, content, checklists }: FieldsProps): ReactNode {
  const language = shared(checklists.map(({ secondLanguage }) => secondLanguage ?? null)).value;
  const change = (patch: (check: Check) => object): void =>
    setItems((old) => old.map((check) => ({ ...check, ...patch(check) })));
  return (
    <SecondLanguageContext value={language ?? undefined}>
      <SectionsContext value={content}>
        <CheckFields
          {...{ items, change }}
          onKind={(kind) => setItems((old) => old.map((check) => withKind(check, kind)))}
        />
      </SectionsContext>
      <GuidanceFields {...{ content, items, change }} />
    </SecondLanguageContext>
  );
}

/** Without the type's other machines, so that a condition on "Fan running" can mean only its own. */
function modelContent({ fleet }: TypeView, model: Listing): ChecklistContent {
  const others = fleet.listings.filter(
    (each) => each !== model && each.checklist === model.checklist,
  );
  const theirs = new Set(
    others.flatMap(({ checks }) => [...checks.values()].map(({ check }) => check)),
  );
  const sections = model.checklist.sections.map((section) => ({
    ...section,
    checks: section.checks.filter((check) => !theirs.has(check)),
  }));
  return { ...model.checklist, sections };
}

/** A checklist, and those that have other machines in its place, as another floor's does. */
function alongside({ lists }: TypeView, own: ChecklistVersion): ChecklistVersion[] {
  const machines = new Set<Equipment>();
  return lists
    .toSorted((a, b) => Number(b.checklist === own) - Number(a.checklist === own))
    .flatMap(({ checklist, listings }) => {
      if (listings.some(({ machine }) => machines.has(machine))) return [];
      for (const { machine } of listings) machines.add(machine);
      return checklist;
    });
}

interface CheckDialogProps extends Closing {
  view: TypeView;
  check: TypeCheck;
}

/** Its members in every checklist that has it. */
function everywhere({ view, check }: CheckDialogProps): [Member[], ChecklistVersion[]] {
  const alike = view.lists.flatMap(({ checks }) => checks.filter(({ key }) => key === check.key));
  return [alike.flatMap(({ members }) => members), alike.map(({ checklist }) => checklist)];
}

export function EditDialog(latest: CheckDialogProps): ReactNode {
  // As they were on opening: uploading a document reads the page's data again.
  const [props] = useState(latest);
  const { view, check, onClose } = props;
  const t = useWords();
  const [members, checklists] = everywhere(props);
  const model = check.members.reduce((fullest, each) =>
    each.listing.checks.size > fullest.listing.checks.size ? each : fullest,
  );
  const [items, setItems] = useState(() => members.map((each) => asOn(view.fleet, model, each)));
  const edits = members.map((member, at): [Member, Check] => [member, items[at] ?? member.check]);
  return (
    <ChangeDialog
      {...{ checklists, onClose }}
      title={`${t('common.edit')} · ${checkName(check.usual.check)}`}
      changeIn={(chosen) => {
        const wanted = edits.filter(([{ listing }]) => chosen.includes(listing.checklist));
        return changeCheck(view.fleet, model, new Map(wanted));
      }}
    >
      <p className="muted">{t('types.editHint')}</p>
      <Fields {...{ items, setItems, checklists }} content={modelContent(view, model.listing)} />
    </ChangeDialog>
  );
}

export function RemoveDialog(props: CheckDialogProps): ReactNode {
  const t = useWords();
  const [members, checklists] = everywhere(props);
  return (
    <ChangeDialog
      title={`${t('common.remove')} · ${checkName(props.check.usual.check)}`}
      checklists={checklists}
      suggested={alongside(props.view, props.check.checklist).filter((each) =>
        checklists.includes(each),
      )}
      changeIn={(chosen) =>
        removeFromAll(members.filter(({ listing }) => chosen.includes(listing.checklist)))
      }
      onClose={props.onClose}
    />
  );
}

export function AddDialog(latest: Closing & { view: TypeView; model: Listing }): ReactNode {
  const [{ view, model, onClose }] = useState(latest);
  const t = useWords();
  const { fleet, lists } = view;
  const checklists = lists.map(({ checklist }) => checklist);
  const [blank] = useState((): Check => ({ id: newId(), kind: 'status', label: '' }));
  const [items, setItems] = useState([blank]);
  const [check = blank] = items;
  const lastId = [...model.checks.values()].at(-1)?.check.id ?? '';
  return (
    <ChangeDialog
      {...{ checklists, onClose }}
      title={t('types.add')}
      suggested={alongside(view, model.checklist)}
      changeIn={(chosen) => {
        const listings = fleet.listings.filter(({ checklist }) => chosen.includes(checklist));
        return addToAll(fleet, model, { check, listings }, newId);
      }}
    >
      <Fields
        {...{ items, setItems, checklists }}
        content={addCheck(modelContent(view, model), lastId, check)}
      />
    </ChangeDialog>
  );
}
