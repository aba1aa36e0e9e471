import { TriangleAlert } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useRef, useState } from 'react';
import {
  type Doubt,
  doubtOf,
  likelierReading,
  readingsOf,
} from '../../../shared/answers/typing.ts';
import { judge, sameValue } from '../../../shared/answers/value.ts';
import { type CheckOf, checkName } from '../../../shared/checklists/checklist.ts';
import { useAnswerStrings, withUnit } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useSignal } from '../signal.ts';
import { Keypad } from './keypad.tsx';
import { useFocusOnMount } from './use-focus-on-mount.ts';
import type { Hand } from './walk.ts';
import { useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    notNumber: 'Not a number',
    either: '{{typed}}, or {{other}}?',
    sure: 'Is {{typed}} right?',
    isRight: '{{reading}} is right',
    meant: 'I meant {{reading}}',
    again: 'Type it again',
    comma: 'That comma could mean thousands or decimals.',
    impossible: 'It should not be possible.',
    backwards: 'This meter should only go up.',
    low: 'It is below normal.',
    high: 'It is above normal.',
    wild: 'It is far from earlier readings.',
    sign: 'The last reading had the other sign.',
  },
  zh: {
    notNumber: '不是有效数字',
    either: '是 {{typed}}，还是 {{other}}？',
    sure: '确定是 {{typed}} 吗？',
    isRight: '{{reading}} 无误',
    meant: '应为 {{reading}}',
    again: '重新输入',
    comma: '逗号可能是千位分隔符，也可能是小数点。',
    impossible: '超出了可能的范围。',
    backwards: '累计表的读数不应减少。',
    low: '低于正常范围。',
    high: '高于正常范围。',
    wild: '与以往读数相差很大。',
    sign: '与上次读数的正负号不同。',
  },
});

interface Question {
  about: Doubt | 'comma';
  reading: number;
  /** What else the operator may have meant, as it would be written. */
  other: string | undefined;
}

interface PadProps {
  check: CheckOf<'reading'>;
  hand: Hand;
}

function questionAbout(
  [reading, other]: [number, number?],
  { check, hand }: PadProps,
): Question | undefined {
  if (other !== undefined) return { about: 'comma', reading, other: String(other) };
  // This very reading was asked about when it was first given.
  if (sameValue(hand.shown.value, { reading })) return undefined;
  const about = doubtOf(check, reading, hand.earlier);
  return about && { about, reading, other: likelierReading(check, reading, hand.earlier) };
}

interface AskProps extends PadProps {
  question: Question;
  onReading(reading: number): void;
  onAgain(): void;
}

function Ask({ check, hand, question, onReading, onAgain }: AskProps): ReactNode {
  const t = useStrings();
  const { about, reading, other } = question;
  return (
    // A second Enter must not settle the question unread, so the focus starts on no answer.
    <div ref={useFocusOnMount<HTMLDivElement>(hand)} tabIndex={-1} className="stack question">
      <div role="alert">
        <Notice tone="warn">
          <h3>{t(other ? 'either' : 'sure', { typed: reading, other })}</h3>
          <p>{t(about)}</p>
        </Notice>
      </div>
      <Button onClick={() => onReading(reading)}>
        {t(about === 'comma' ? 'meant' : 'isRight', { reading: withUnit(reading, check) })}
      </Button>
      {other && (
        <Button onClick={() => onReading(Number(other))}>
          {t('meant', { reading: withUnit(other, check) })}
        </Button>
      )}
      <Button onClick={onAgain}>{t('again')}</Button>
    </div>
  );
}

/** A reading is its digits and one tap. A doubtful one is asked about once, and never refused. */
export function ReadingPad({ check, hand }: PadProps): ReactNode {
  const t = useStrings();
  const words = useAnswerStrings();
  const walk = useWalk();
  const input = useFocusOnMount<HTMLInputElement>(hand);
  const typed = useSignal(walk.digits);
  const saving = useRef(false);
  const [refused, setRefused] = useState(false);
  const [question, setQuestion] = useState<Question>();
  const { place, shown, earlier } = hand;
  const previousReading = check.meter ? earlier.at(-1) : undefined;
  const [reading, other] = readingsOf(typed);

  async function save(taken: number): Promise<void> {
    saving.current = true;
    await walk.answer(place, { value: { reading: taken }, shown, previousReading });
    saving.current = false;
  }

  function edit(change: (before: string) => string): void {
    walk.digits.set(change(walk.digits.get()));
    setRefused(false);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (saving.current) return;
    if (reading === undefined) {
      if (typed === '' && shown.value !== null) walk.moveOn(place);
      else setRefused(true);
      return;
    }
    const doubt = questionAbout([reading, other], { check, hand });
    if (doubt) setQuestion(doubt);
    else save(reading);
  }

  if (question) {
    const again = (): void => {
      setQuestion(undefined);
      walk.digits.set('');
    };
    return <Ask {...{ check, hand, question }} onReading={save} onAgain={again} />;
  }

  const abnormal =
    reading !== undefined && other === undefined && judge(check, { reading }, previousReading);
  return (
    <form className="stack" onSubmit={submit}>
      <div className="reading-display">
        <input
          ref={input}
          aria-label={checkName(check)}
          aria-invalid={refused}
          inputMode="none"
          autoComplete="off"
          placeholder={shown.value && 'reading' in shown.value ? String(shown.value.reading) : ''}
          value={typed}
          onChange={({ target }) => edit(() => target.value)}
        />
        <span role="status">
          {(refused || abnormal) && (
            <Badge tone="alarm" icon={TriangleAlert}>
              {abnormal ? words(abnormal) : t('notNumber')}
            </Badge>
          )}
        </span>
        <span className="muted">{check.unit}</span>
      </div>
      <Keypad onEdit={edit} />
    </form>
  );
}
