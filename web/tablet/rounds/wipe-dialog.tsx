import type { ReactNode } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { isObserved } from '../../../shared/checklists/value.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { useJustShown } from '../double-tap.ts';
import { decimalsIn, otherGiver } from './round-answers.ts';
import { useController } from './round-context.ts';
import { alarmsOn, verdictShown } from './wipes.ts';
import { Result } from './workings.tsx';
import type { NewAnswer } from './writer.ts';

/** The answer that is about to go: whose it is, and what is wrong with it. */
export function WhatGoes({ place, shown }: { place: Place; shown: AnswerView }): ReactNode {
  const { check } = place;
  const t = useWords();
  const controller = useController();
  const name = otherGiver(shown, controller.operatorId);
  const answered = controller.answers.asAnswered(check, shown);
  const value = useValueText()(shown.value, answered, decimalsIn(shown));
  const alarms = alarmsOn(controller, check, shown);
  return (
    <>
      <p className="typed">
        {name ? t('round.replaces', { name, value }) : t('wipe.own', { value })}{' '}
        <AbnormalBadge {...verdictShown(controller, check, shown)} />
      </p>
      {alarms
        .filter((worked) => worked.check.id !== check.id)
        .map((worked) => (
          <Result key={worked.check.id} worked={worked} />
        ))}
    </>
  );
}

interface WipeDialogProps {
  place: Place;
  given: NewAnswer;
  onClose(): void;
}

/** Its buttons are disabled at first, so that a double tap cannot answer it unread. */
export function WipeDialog({ place, given, onClose }: WipeDialogProps): ReactNode {
  const t = useWords();
  const { answer } = useController();
  const justShown = useJustShown();
  const value = useValueText()(given.value, place.check);

  function replace(): void {
    onClose();
    answer(place, given);
  }

  return (
    <Dialog title={checkName(place.check)} onClose={onClose}>
      <div className="stack" tabIndex={-1} data-autofocus>
        <Notice tone="warn">
          <h3>{t('wipe.ask', { value })}</h3>
          <WhatGoes place={place} shown={given.shown} />
        </Notice>
        {!isObserved(given.value) && <p>{t('wipe.findingStands')}</p>}
      </div>
      <div className="row">
        <Button look="danger" disabled={justShown} onClick={replace}>
          {t('wipe.replace')}
        </Button>
        <Button disabled={justShown} onClick={onClose}>
          {t('unsaved.keep')}
        </Button>
      </div>
    </Dialog>
  );
}
