import { Replace } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import type { Replacement } from '../../../shared/checks/meter.ts';
import { decimalsOf, spellingsOf } from '../../../shared/checks/typed-number.ts';
import {
  readReplacement,
  type TypedReplacement,
  typedReplacement,
} from '../../../shared/readings/typed-replacement.ts';
import { usageText } from '../../../shared/readings/use-text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ReplacementFields } from '../../ui/replacement-fields.tsx';
import { useWords } from '../../ui/words.ts';
import { useJustShown } from '../double-tap.ts';
import { NotSaved } from '../not-saved.tsx';
import { readingInHand } from './controller.ts';
import { meterFields } from './meter-entry.ts';
import { Previous } from './previous.tsx';
import { questionAboutReplacement, type ReplacementQuestion } from './replacement-question.ts';
import { useCheckDraft, useController, useNotSaved } from './round-context.ts';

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

interface QuestionProps extends ReplacementQuestion {
  onRight(): void;
  onWrong(): void;
}

/** Takes the place of Save. Its buttons are disabled at first, so that a double tap cannot answer it. */
function Question({ about, typed, onRight, onWrong }: QuestionProps): ReactNode {
  const t = useWords();
  const justShown = useJustShown();
  return (
    <div className="stack dialog-foot question">
      <div role="alert">
        <Notice tone="warn">
          <h3>{typed ? t('reading.sure', { typed }) : t('meter.sure')}</h3>
          <p>{t(`reading.doubt.${about}`)}</p>
        </Notice>
      </div>
      <div className="dock-actions">
        <Button disabled={justShown} onClick={onWrong}>
          {t('meter.changeIt')}
        </Button>
        <Button disabled={justShown} onClick={onRight}>
          {t('meter.isRight')}
        </Button>
      </div>
    </div>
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
  const drafted = useCheckDraft(place.check)?.replacement;
  const typed = drafted ?? typedReplacement(recorded);
  const [question, setQuestion] = useState<ReplacementQuestion>();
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
    if (!held || spelling === undefined || !('replaced' in read)) return;
    const doubted = questionAboutReplacement(held, spelling, read.replaced);
    if (doubted) setQuestion(doubted);
    else save(read.replaced);
  }

  function edit(replacement: TypedReplacement, now: string): void {
    drafts.amend(place.check.id, { replacement, typed: now || undefined, questioned: undefined });
    setDigits(now);
    setQuestion(undefined);
  }

  function takeBack(): void {
    drafts.amend(place.check.id, { replacement: undefined });
    if (recorded) save(null);
    else onClose();
  }

  return (
    <Dialog title={t('meter.wasReplaced')} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {cause && <NotSaved cause={cause} />}
        <Previous check={place.check} earlier={held.earlier} />
        <ReplacementFields typed={typed} reading={reading} onChange={(now) => edit(now, digits)} />
        <Input
          ref={(input) => input?.setCustomValidity(fault ? t(`meter.fault.${fault}`) : '')}
          label={t('meter.readsNow')}
          inputMode="decimal"
          autoComplete="off"
          maxLength={30}
          value={digits}
          onChange={({ target }) => edit(typed, target.value)}
        />
        <p role="status">{usageText({ ...use, across: undefined }, measureOf(place.check), t)}</p>
        {question && 'replaced' in read ? (
          <Question
            {...question}
            onRight={() => save(read.replaced)}
            onWrong={() => setQuestion(undefined)}
          />
        ) : (
          <div className="row spread dialog-foot">
            {(recorded ?? drafted) && <Button onClick={takeBack}>{t('meter.notReplaced')}</Button>}
            <Button look="primary" type="submit">
              {t('common.save')}
            </Button>
          </div>
        )}
      </form>
    </Dialog>
  );
}
