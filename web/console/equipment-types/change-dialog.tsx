import { type ReactNode, useState } from 'react';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { draftFaults } from '../../../shared/checklists/draft-faults.ts';
import type { TypeChange } from '../../../shared/equipment-types/change-type.ts';
import { publishTogether } from '../../../shared/import/equipment/api.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { Changes } from '../checklists/changes.tsx';
import { toggled } from '../checklists/editor/fields.tsx';
import { faultText } from '../checklists/fault-text.ts';
import { StaleLimits } from '../checklists/stale-limits.tsx';
import { EquipmentReview } from '../import/equipment-review.tsx';
import { FieldGroup, Form } from '../shell/form.tsx';
import { UnreachedIfSaved } from '../windows/unreached-if-saved.tsx';

export interface Closing {
  onClose(published?: ChecklistVersion[]): void;
}

function Review({ change, onClose }: Closing & { change: TypeChange }): ReactNode {
  const t = useWords();
  const publish = useAction(publishTogether);
  const body = {
    versions: [...change.contents].map(([{ id, version }, content]) => {
      return { checklistId: id, basedOn: version, content };
    }),
  };
  return (
    <Form
      submitLabel={t('checklist.publish')}
      change={publish}
      onCancel={() => onClose()}
      // Not `onSuccess`, which is dropped when the row that opened this has gone. The form shows a failure.
      onSubmit={() => publish.mutateAsync({ body }).then(onClose, () => {})}
    >
      {[...change.contents].map(([before, after]) => (
        <section key={before.id} className="card stack">
          <h3>{before.title}</h3>
          <UnreachedIfSaved checklistId={before.id} content={after} />
          <StaleLimits {...{ before, after }} />
          <Changes folded {...{ before, after }} />
        </section>
      ))}
      <EquipmentReview body={body} />
      <p className="muted">{t('publish.effect')}</p>
    </Form>
  );
}

interface ChangeDialogProps extends Closing {
  title: string;
  checklists: ChecklistVersion[];
  /** Those that start ticked; by default all. */
  suggested?: ChecklistVersion[];
  changeIn(checklists: ChecklistVersion[]): TypeChange;
  children?: ReactNode;
}

/** Asks for a change and the checklists that it is for, shows what it touches, and publishes them. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { title, checklists, suggested = checklists, changeIn, onClose, children } = props;
  const t = useWords();
  const [chosen, setChosen] = useState(suggested);
  // Made once, so that publishing again after a lost response sends the same ids.
  const [change, setChange] = useState<TypeChange>();
  const faults = [...(change?.contents.values() ?? [])].flatMap(draftFaults);
  const said = new Set(
    faults.map((each) => `${each.name && `${each.name}: `}${faultText(t, each)}`),
  );
  const isReady = change && change.contents.size > 0 && faults.length === 0;
  const leftOut = new Set(change?.leftOut.map(({ machine }) => entryLabel(machine)));
  return (
    <Dialog wide title={title} onClose={() => onClose()}>
      {/* Hidden and not removed, since its fields hold what was typed. */}
      <div className="stack" style={isReady ? { display: 'none' } : undefined}>
        {children}
        <FieldGroup legend={t('term.checklists')}>
          {checklists.map((each) => (
            <Tick
              key={each.id}
              label={each.title}
              checked={chosen.includes(each)}
              onChange={({ target }) => setChosen(toggled(chosen, each, target.checked))}
            />
          ))}
        </FieldGroup>
        {[...said].map((text) => (
          <Notice key={text} tone="alarm">
            {text}
          </Notice>
        ))}
        {change?.contents.size === 0 && leftOut.size === 0 && <Notice>{t('changes.same')}</Notice>}
        <div className="row">
          <Button
            look="primary"
            disabled={chosen.length === 0}
            onClick={() => setChange(changeIn(chosen))}
          >
            {t('editor.review')}
          </Button>
          <Button onClick={() => onClose()}>{t('common.cancel')}</Button>
        </div>
      </div>
      {leftOut.size > 0 && (
        <Notice tone="warn">{t('types.leftOut', { names: t.list([...leftOut]) })}</Notice>
      )}
      {isReady && (
        <>
          <div>
            <Button autoFocus onClick={() => setChange(undefined)}>
              {t('common.back')}
            </Button>
          </div>
          <Review {...{ change, onClose }} />
        </>
      )}
    </Dialog>
  );
}
