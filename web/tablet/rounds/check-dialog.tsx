import { Eraser } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { isCritical, isObserved } from '../../../shared/checklists/value.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { AskFirst } from '../drafts/ask-first.tsx';
import { NotSaved } from '../not-saved.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { UnavailableButtons } from './answer-controls.tsx';
import { Remark } from './check-line.tsx';
import { CONTROLS } from './controls.tsx';
import { Advice } from './critical-dialog.tsx';
import { AddPhoto, AnswerPhotos, useNoteBox } from './evidence.tsx';
import { useExcuseText } from './guidance.tsx';
import { ReplacedButton } from './replacement-dialog.tsx';
import { decimalsIn, evidenceOf } from './round-answers.ts';
import {
  TabletPartsContext,
  useAnswerView,
  useCheckDraft,
  useController,
  useNotSaved,
} from './round-context.ts';
import { UnsavedInput } from './unsaved-input.tsx';
import { useExcuse } from './use-progress.ts';
import { WhatGoes } from './wipe-dialog.tsx';
import { wouldWipe } from './wipes.ts';

/** An answer's details and history, with its note, its photos and Untick. */
export function CheckDialog({ place, onClose }: { place: Place; onClose(): void }): ReactNode {
  const { check } = place;
  const t = useWords();
  const valueText = useValueText();
  const excuseText = useExcuseText();
  const { dateTime } = useTimeText();
  const controller = useController();
  const { answers, writer, take, operatorId } = controller;
  const parts = useContext(TabletPartsContext);
  const view = useAnswerView(check);
  const excuse = useExcuse(place);
  const cause = useNotSaved(check);
  const [shown] = useState(view);
  const noteBox = useNoteBox({ check, shown });
  const { value } = view;
  const { note, photos } = evidenceOf(view);
  const hasDraft = useCheckDraft(check) !== undefined;
  const isMoreThanATick =
    hasDraft ||
    note ||
    photos.length > 0 ||
    (isObserved(value) && CONTROLS[check.kind].asksToUntick);
  const wipes = wouldWipe(controller, operatorId, check, { shown: view, value: null });
  const untickQuestion = (wipes || isMoreThanATick) && (
    <>
      {wipes && <WhatGoes place={place} shown={view} />}
      {isMoreThanATick && <p>{t('checkDialog.untickAsk')}</p>}
    </>
  );
  const speaksForItself = value && ('unavailable' in value || 'status' in value);

  // This goes below the buttons, so that they stay in view on a phone.
  const record = parts && (
    <>
      <parts.CheckRecord view={view} />
      <parts.MachineLink section={place.section} check={check} />
    </>
  );

  function choose(unavailable: Value): void {
    onClose();
    controller.choose(place, { value: unavailable, shown });
  }

  async function untick(): Promise<void> {
    if (!(await writer.clear(check))) return;
    onClose();
    take(place);
  }

  return (
    <Dialog title={checkName(check)} onClose={onClose}>
      {cause && <NotSaved cause={cause} />}
      {excuse && (
        <Notice>
          <p>{excuseText(excuse)}</p>
          {excuse !== 'does_not_apply' &&
            t('checkDialog.until', { until: dateTime(excuse.untilMs), name: excuse.byName })}
        </Notice>
      )}
      {check.instructions && <p className="typed">{check.instructions}</p>}
      {parts && <parts.Documents place={place} />}
      <p className="row">
        <strong className="typed">
          {valueText(value, answers.asAnswered(check, view), decimalsIn(view))}
        </strong>
        {!speaksForItself && <Remark check={check} view={view} />}
      </p>
      {isCritical(answers.asAnswered(check, view), value, view.confirms.at(-1)) && (
        <Advice place={place} />
      )}
      {parts && value && 'photo' in value && <Thumbnail sha256={value.photo} />}
      {/* Any confirm from here would settle the conflict, which this dialog does not show. */}
      {shown.conflicts.length > 0 ? (
        <>
          <Notice tone="warn">{t('checkDialog.conflict')}</Notice>
          {record}
        </>
      ) : (
        <>
          <UnsavedInput place={place} shown={shown} onDiscarded={onClose} />
          <div className="row">
            <UnavailableButtons onChoose={choose} />
            <ReplacedButton place={place} />
            {value !== null && (
              <AskFirst
                icon={Eraser}
                label={t('checkDialog.untick')}
                question={untickQuestion}
                onConfirm={untick}
              />
            )}
          </div>
          {noteBox.field}
          <AnswerPhotos check={check} shown={shown} />
          {record}
          <div className="row spread dialog-foot">
            <AddPhoto check={check} shown={shown} />
            <Button look="primary" onClick={async () => (await noteBox.save()) && onClose()}>
              {t('common.save')}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
