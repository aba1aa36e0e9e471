import type { ReactNode } from 'react';
import { type ChecklistVersion, checkName } from '../../../shared/checklists/checklist.ts';
import type { TypeChange } from '../../../shared/equipment-types/change-type.ts';
import { type Gap, gapsOf } from '../../../shared/equipment-types/gaps.ts';
import { giveChecks } from '../../../shared/equipment-types/give-checks.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { useWords } from '../../ui/words.ts';
import { useFirst } from '../register/use-first.tsx';
import { DialogButton } from '../shell/dialogs.tsx';
import { ChangeDialog, type Closing } from './change-dialog.tsx';
import { newId } from './check-dialogs.tsx';
import type { TypeView } from './use-fleet.ts';

const SHOWN_AT_ONCE = 10;

export function Lacking({
  view: { fleet, lists },
  onClose,
}: Closing & { view: TypeView }): ReactNode {
  const t = useWords();
  const gaps = gapsOf(fleet, lists);
  const [shown, more] = useFirst(gaps, SHOWN_AT_ONCE);
  const able = gaps.filter(({ needsCode }) => !needsCode);
  /** Among several, each goes only where it belongs, if that is known. */
  function give(some: Gap[], chosen: ChecklistVersion[]): TypeChange {
    const wanted = some.flatMap(({ machine, suggested }) => {
      const own = some.length > 1 && suggested.length > 0 ? suggested : chosen;
      return lists
        .filter(({ checklist }) => chosen.includes(checklist) && own.includes(checklist))
        .map((list) => ({ machine, list }));
    });
    return giveChecks(fleet, wanted, newId);
  }
  const giveButton = (label: string, some: Gap[]): ReactNode => (
    <DialogButton
      label={label}
      dialog={(close) => (
        <ChangeDialog
          title={
            some.length > 1 ? label : `${label} · ${some.map(({ machine }) => entryLabel(machine))}`
          }
          checklists={lists.map(({ checklist }) => checklist)}
          suggested={[...new Set(some.flatMap(({ suggested }) => suggested))]}
          changeIn={(chosen) => give(some, chosen)}
          onClose={(published) => {
            close();
            onClose(published);
          }}
        />
      )}
    />
  );
  if (gaps.length === 0) return null;
  return (
    <section className="card stack" aria-label={t('types.lacking')}>
      <h2>{t('types.lacking')}</h2>
      <ul className="stack">
        {shown.map((gap) => (
          <li key={gap.machine.id} className="row">
            <div className="stack tight grow">
              <strong>{entryLabel(gap.machine)}</strong>
              <span className="muted small">
                {t.list([...new Set(gap.missing.map(({ usual }) => checkName(usual.check)))]) ||
                  t('types.onNoList')}
              </span>
            </div>
            {gap.needsCode ? t('types.needsCode') : giveButton(t('types.give'), [gap])}
          </li>
        ))}
      </ul>
      {more}
      {able.length > 1 && <div>{giveButton(t('types.giveAll', { count: able.length }), able)}</div>}
    </section>
  );
}
