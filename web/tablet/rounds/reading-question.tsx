import type { ReactNode } from 'react';
import { withUnit } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useJustShown } from '../double-tap.ts';
import type { Question } from './reading-entry.ts';
import { Replaces } from './replaces.tsx';
import { useFocusOnMount } from './use-focus-on-mount.ts';
import type { Hand } from './walk.ts';
import { useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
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

/** Neither a second tap nor a second Enter can settle this unread. */
export default function ReadingQuestion(props: { hand: Hand; question: Question }): ReactNode {
  const { hand, question } = props;
  const { about, reading, other } = question;
  const t = useStrings();
  const { entry } = useWalk();
  const justShown = useJustShown();
  const { check } = hand.place;

  /** What was meant is entered like any reading, so that it too is asked about if it is doubtful. */
  const meant = (spelling: string): ReactNode => (
    <Button
      disabled={justShown}
      onClick={() => {
        entry.edit(() => spelling);
        entry.enter();
      }}
    >
      {t('meant', { reading: withUnit(spelling, check) })}
    </Button>
  );

  return (
    <div ref={useFocusOnMount<HTMLDivElement>(hand)} tabIndex={-1} className="stack question">
      <div role="alert">
        <Notice tone="warn">
          <h3>{t(other ? 'either' : 'sure', { typed: reading, other })}</h3>
          {about !== 'replaces' && <p>{t(about)}</p>}
          <Replaces hand={hand} />
        </Notice>
      </div>
      {about === 'comma' ? (
        meant(reading)
      ) : (
        <Button disabled={justShown} onClick={entry.insist}>
          {t('isRight', { reading: withUnit(reading, check) })}
        </Button>
      )}
      {other && meant(other)}
      <Button disabled={justShown} onClick={() => entry.edit(() => '')}>
        {t('again')}
      </Button>
    </div>
  );
}
