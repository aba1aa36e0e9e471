import { Delete } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { pinMatches, pinSchema } from '../../../shared/operators/pin.ts';
import type { Rows } from '../../../shared/protocol/rows.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import type { Author } from '../../view/recorder.ts';
import { viewRegister } from '../../view/register.ts';
import { useRuntime } from '../context.ts';
import { useWedge } from '../tags/use-wedge.ts';
import { keep, useKept } from './kept.ts';
import { afterWrongPin, pinWaitMs, type WrongPins } from './wrong-pins.ts';

const MIN_DIGITS = 4;
const MAX_DIGITS = 8;

interface PinPadProps {
  operator: Rows['operator'];
  onChosen(author: Author): void;
  onSomeoneElse(): void;
}

export function PinPad({ operator, onChosen, onSomeoneElse }: PinPadProps): ReactNode {
  const t = useWords();
  const { store, mirror } = useRuntime();
  const pad = useRef<HTMLFieldSetElement>(null);
  const [pin, setPin] = useState('');
  const [step, setStep] = useState<'typing' | 'checking' | 'wrong' | 'scanned' | 'forgot'>(
    'typing',
  );
  const wrongPinsKey = `wrongPins/${operator.id}`;
  const wrongPins = useKept<WrongPins>(wrongPinsKey);
  // Only to redraw: the wait is on the tablet's own clock, which a sync does not correct.
  useNow(SECOND_MS);
  const waitMs = pinWaitMs(wrongPins, operator.pin.salt, Date.now());
  const ready = pin.length >= MIN_DIGITS && waitMs === 0 && step !== 'checking';
  useEffect(() => {
    if (step !== 'forgot') pad.current?.focus({ preventScroll: true });
  }, [step]);

  const type = (digit: string): void => setPin((typed) => (typed + digit).slice(0, MAX_DIGITS));
  const erase = (): void => setPin((typed) => typed.slice(0, -1));

  // A scanned tag must not count as a wrong PIN. A badge reader may still type a PIN.
  useWedge({
    isTag: (text) =>
      !pinSchema.safeParse(text).success || !!viewRegister(mirror.current()).withCode(text),
    onTag() {
      setPin('');
      setStep((now) => (now === 'forgot' ? now : 'scanned'));
    },
  });

  async function submit(): Promise<void> {
    setStep('checking');
    setPin('');
    const right = await pinMatches(pin, operator.pin);
    const after = right ? undefined : afterWrongPin(wrongPins, operator.pin.salt, Date.now());
    if (after !== wrongPins) await keep(store, wrongPinsKey, after).then(mirror.settled);
    setStep(right ? 'typing' : 'wrong');
    if (right) onChosen({ operatorId: operator.id });
  }

  function onKeyDown(event: KeyboardEvent): void {
    // A PIN must never reach a reading that is open behind this.
    event.stopPropagation();
    if (/^\d$/.test(event.key)) type(event.key);
    else if (event.key === 'Backspace') erase();
    else if (event.key === 'Enter' && event.target === pad.current && ready) submit();
    else return;
    event.preventDefault();
    pad.current?.focus();
  }

  if (step === 'forgot') {
    return (
      <div className="stack pin-pad">
        <h2>{operator.name}</h2>
        <Notice tone="warn">{t('pin.withoutPin')}</Notice>
        <Button
          look="primary"
          autoFocus
          onClick={() => onChosen({ operatorId: operator.id, unverified: true })}
        >
          {t('pin.goOn')}
        </Button>
        <Button onClick={() => setStep('typing')}>{t('common.back')}</Button>
      </div>
    );
  }

  const digit = (key: string): ReactNode => (
    <Button key={key} onClick={() => type(key)}>
      {key}
    </Button>
  );
  const mistake =
    step === 'scanned'
      ? 'pin.scanned'
      : step === 'wrong' && (operator.lacksPin ? 'pin.lost' : 'pin.wrong');
  const trouble =
    waitMs > 0
      ? t('pin.wait', { seconds: Math.ceil(waitMs / SECOND_MS) })
      : pin === '' && mistake && t(mistake);
  return (
    <fieldset
      ref={pad}
      className="stack pin-pad"
      tabIndex={-1}
      aria-label={t('pin.prompt')}
      onKeyDown={onKeyDown}
    >
      <h2>{operator.name}</h2>
      <p className={trouble ? 'pin-dots notice alarm' : 'pin-dots'} role="status">
        {trouble || (pin ? <strong>{'•'.repeat(pin.length)}</strong> : t('pin.prompt'))}
      </p>
      <div className="keys">
        {[...'123456789'].map(digit)}
        <Button icon={Delete} aria-label={t('pin.erase')} onClick={erase} />
        {digit('0')}
        <Button look="primary" disabled={!ready} onClick={submit}>
          {t('account.signIn')}
        </Button>
      </div>
      <div className="row spread">
        <Button onClick={onSomeoneElse}>{t('pin.someoneElse')}</Button>
        <Button onClick={() => setStep('forgot')}>{t('pin.forgot')}</Button>
      </div>
    </fieldset>
  );
}
