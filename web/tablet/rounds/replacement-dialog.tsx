import { Replace } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Replacement } from '../../../shared/checks/meter.ts';
import { decimalsOf, spellingsOf } from '../../../shared/checks/typed-number.ts';
import { readReplacement, typedReplacement } from '../../../shared/readings/typed-replacement.ts';
import { usageText } from '../../../shared/readings/use-text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { ReplacementFields } from '../../ui/replacement-fields.tsx';
import { useWords } from '../../ui/words.ts';
import { NotSaved } from '../not-saved.tsx';
import { readingInHand } from './controller.ts';
import { meterFields } from './meter-entry.ts';
import { Previous } from './previous.tsx';
import { useController, useNotSaved } from './round-context.ts';

export function ReplacedButton({
  place,
  disabled,
}: {
  place: Place;
  disabled?: boolean;
}): ReactNode {
  const t = useWords();
  const { dialog } = useController();
  return (
    measureOf(place.check)?.meter && (
      <Button
        icon={Replace}
        disabled={disabled}
        onClick={() => dialog.set({ tag: 'replaced', place })}
      >
        {t('meter.wasReplaced')}
      </Button>
    )
  );
}

/** Records a new meter together with its first reading. */
export function ReplacementDialog({
  place,
  onClose,
}: {
  place: Place;
  onClose(): void;
}): ReactNode {
  const t = useWords();
  const controller = useController();
  const { drafts, answer } = controller;
  const [held] = useState(() => readingInHand(controller, drafts, place));
  const recorded = held?.meter?.own?.replaced;
  const [typed, setTyped] = useState(typedReplacement(recorded));
  const [digits, setDigits] = useState(drafts.get(place.check.id)?.typed ?? held?.saved ?? '');
  const cause = useNotSaved(place.check);
  if (!held) return null;

  const [spelling, other] = spellingsOf(digits);
  const fault = spelling === undefined ? 'not_a_number' : other && 'ambiguous';
  const reading = fault ? undefined : Number(spelling);
  const read = readReplacement(typed, reading);
  const use =
    !fault && 'replaced' in read ? meterFields(held, spelling ?? '', read.replaced).use : {};

  async function save(replaced: Replacement | null): Promise<void> {
    if (!held || spelling === undefined || reading === undefined) return;
    const saved = await answer(place, {
      ...{ value: { reading }, decimals: decimalsOf(spelling), shown: held.shown },
      ...meterFields(held, spelling, replaced),
    });
    if (saved) onClose();
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if ('replaced' in read) save(read.replaced);
  }

  return (
    <Dialog title={t('meter.wasReplaced')} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {cause && <NotSaved cause={cause} />}
        <Previous check={place.check} earlier={held.earlier} />
        <ReplacementFields typed={typed} reading={reading} onChange={setTyped} />
        <Input
          ref={(input) => input?.setCustomValidity(fault ? t(`meter.fault.${fault}`) : '')}
          label={t('meter.readsNow')}
          inputMode="decimal"
          autoComplete="off"
          maxLength={30}
          value={digits}
          onChange={({ target }) => setDigits(target.value)}
        />
        <p role="status">{usageText({ ...use, across: undefined }, unitOf(place.check), t)}</p>
        <div className="row spread dialog-foot">
          {recorded && <Button onClick={() => save(null)}>{t('meter.notReplaced')}</Button>}
          <Button look="primary" type="submit">
            {t('common.save')}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
