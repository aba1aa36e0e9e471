import type { ReactNode } from 'react';
import type { Worked } from '../../../shared/calculations/work-out.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { withUnit } from '../../../shared/checklists/value-text.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useJustShown } from '../double-tap.ts';
import type { Hand } from './controller.ts';
import type { Question } from './reading-entry.ts';
import { ReplacedButton } from './replacement-dialog.tsx';
import { Replaces } from './replaces.tsx';
import { useController } from './round-context.ts';
import { useFocusOnMount } from './use-focus-on-mount.ts';

function Consequence({ worked }: { worked: Worked }): ReactNode {
  const { check, value, decimals } = worked;
  const text = useValueText()(value, check, decimals);
  return (
    <p>
      {useWords()('reading.causes', { name: checkName(check), value: text })}{' '}
      <AbnormalBadge {...worked} />
    </p>
  );
}

/** Its buttons are disabled at first, so that a double tap or Enter cannot dismiss it unread. */
export default function ReadingQuestion(props: { hand: Hand; question: Question }): ReactNode {
  const { hand, question } = props;
  const { about, reading, other, causes = [] } = question;
  const t = useWords();
  const { entry } = useController();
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
      {t('reading.meant', { reading: withUnit(spelling, check) })}
    </Button>
  );

  return (
    <div ref={useFocusOnMount<HTMLDivElement>(hand)} tabIndex={-1} className="stack question">
      <div role="alert">
        <Notice tone="warn">
          <h3>{t(other ? 'reading.either' : 'reading.sure', { typed: reading, other })}</h3>
          {about !== 'replaces' && about !== 'causes' && <p>{t(`reading.doubt.${about}`)}</p>}
          {causes.map((worked) => (
            <Consequence key={worked.check.id} worked={worked} />
          ))}
          <Replaces hand={hand} />
        </Notice>
      </div>
      {about === 'comma' ? (
        meant(reading)
      ) : (
        <Button disabled={justShown} onClick={entry.insist}>
          {t('reading.isRight', { reading: withUnit(reading, check) })}
        </Button>
      )}
      {other && meant(other)}
      {about === 'backwards' && <ReplacedButton place={hand.place} disabled={justShown} />}
      <Button disabled={justShown} onClick={() => entry.edit(() => '')}>
        {t('reading.typeAgain')}
      </Button>
    </div>
  );
}
