import { Pencil, TriangleAlert } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useContext, useEffect, useId, useState } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { verdictOn } from '../../../shared/checklists/value.ts';
import { plainDigits, readingsOf } from '../../../shared/checks/typed-number.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { useSignal } from '../signal.ts';
import type { Hand } from './controller.ts';
import { Keypad } from './keypad.tsx';
import { meterFields } from './meter-entry.ts';
import { questionAbout, type ReadingInHand } from './reading-entry.ts';
import { TabletPartsContext, useCheckDraft, useController } from './round-context.ts';
import { useFocusOnMount } from './use-focus-on-mount.ts';

const ReadingQuestion = deferred(() => import('./reading-question.tsx'));

/** A scanner types wherever the focus is, so its first digit brings the focus to the reading. */
function useDigitsFromAnywhere(inputId: string): void {
  const onTablet = useContext(TabletPartsContext) !== undefined;
  useEffect(() => {
    function onKey({ key, ctrlKey, metaKey }: KeyboardEvent): void {
      const isForReading = /^[-\d.,]$/.test(plainDigits(key)) && !ctrlKey && !metaKey;
      if (isForReading && !document.querySelector('dialog[open], input:focus, textarea:focus'))
        document.getElementById(inputId)?.focus({ preventScroll: true });
    }
    if (onTablet) addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [inputId, onTablet]);
}

interface PadProps {
  hand: Hand;
  reading: ReadingInHand;
}

function Digits({ hand, reading, typed }: PadProps & { typed: string }): ReactNode {
  const t = useWords();
  const { entry, moveOn, take } = useController();
  const inputId = useId();
  useDigitsFromAnywhere(inputId);
  const [refused, setRefused] = useState(false);
  const { check } = reading;
  const [number, other] = readingsOf(typed);
  const { value, confirms } = hand.shown;
  // Until something is typed, the box shows the saved reading.
  const verdict =
    typed === '' && reading.saved
      ? verdictOn(check, value, confirms.at(-1))
      : number !== undefined &&
        other === undefined &&
        verdictOn(check, { reading: number }, meterFields(reading, String(number)));

  function unfold(): void {
    if (hand.folded) take(hand.place);
  }

  function edit(change: (before: string) => string): void {
    unfold();
    entry.edit(change);
    setRefused(false);
  }

  /** A key replaces what is selected, as on any keyboard. */
  function press(change: (before: string) => string): void {
    const input = document.getElementById(inputId) as HTMLInputElement | null;
    const isSelected = input?.selectionStart === 0 && input.selectionEnd === typed.length;
    edit(isSelected && typed !== '' ? () => change('') : change);
    input?.setSelectionRange(typed.length, typed.length);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (entry.enter()) return;
    if (typed === '' && hand.shown.value !== null) moveOn(hand.place);
    else setRefused(true);
  }

  return (
    <form className={hand.folded ? 'stack folded' : 'stack'} onSubmit={submit}>
      <div className="reading-display">
        <input
          ref={useFocusOnMount(hand)}
          id={inputId}
          aria-label={checkName(check)}
          aria-invalid={refused}
          inputMode="none"
          autoComplete="off"
          placeholder={reading.saved}
          value={typed}
          onChange={({ target }) => edit(() => target.value)}
          onClick={unfold}
          // Or a scanner's reading would be added to the end of digits left here earlier.
          onFocus={({ target }) => typed === hand.resumed && target.select()}
        />
        <span role="status">
          {verdict && <AbnormalBadge {...verdict} />}
          {refused && (
            <Badge tone="alarm" icon={TriangleAlert}>
              {t('reading.notNumber')}
            </Badge>
          )}
        </span>
        <span className="muted">{reading.measure.unit}</span>
        {hand.folded && (
          <Button
            look="quiet"
            icon={Pencil}
            className="unfold"
            aria-label={t('common.edit')}
            onClick={unfold}
          />
        )}
      </div>
      <Keypad onEdit={press} />
    </form>
  );
}

/** A reading is its digits and one tap. A doubtful one is asked about, and never refused. */
export function ReadingPad({ hand }: { hand: Hand }): ReactNode {
  const { reading } = hand;
  const typedAhead = useSignal(useController().entry.typedAhead);
  const { typed = '', questioned } = useCheckDraft(hand.place.check) ?? {};
  if (!reading) return null;
  const question = questioned && !typedAhead && questionAbout(typed, reading);
  if (question) return <ReadingQuestion key={typed} hand={hand} question={question} />;
  return <Digits hand={hand} reading={reading} typed={typedAhead?.at(-1) ?? typed} />;
}
