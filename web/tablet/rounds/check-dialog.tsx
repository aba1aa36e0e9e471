import { Eraser } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { useCommonStrings } from '../../ui/common-strings.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useTimeText } from '../../ui/time.ts';
import { AskFirst } from '../drafts/ask-first.tsx';
import { NotSaved } from '../not-saved.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { decimalsIn, evidenceOf } from './answer-book.ts';
import { UnavailableButtons } from './answer-controls.tsx';
import { Remark } from './check-line.tsx';
import { AddPhoto, AnswerPhotos, useNoteBox } from './evidence.tsx';
import { useExcuseText } from './guidance.tsx';
import { UnsavedInput } from './unsaved-input.tsx';
import { useExcuse } from './use-progress.ts';
import {
  TabletPartsContext,
  useAnswerView,
  useCheckDraft,
  useNotSaved,
  useWalk,
} from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    conflict: 'Close this, and settle the conflict on the check first.',
    untick: 'Untick',
    untickAsk: 'Unticking also takes off what was written or photographed here.',
    until: 'Until {{until}}, set by {{name}}.',
  },
  zh: {
    conflict: '请先关闭此窗口，在检查项上处理冲突。',
    untick: '清除结果',
    untickAsk: '清除结果会同时移除此处填写的文字和照片。',
    until: '停用至 {{until}}，由{{name}}设置。',
  },
});

/** All that there is to know about one answer, and what is seldom done to it. */
export function CheckDialog({ place, onClose }: { place: Place; onClose(): void }): ReactNode {
  const { check } = place;
  const t = useStrings();
  const common = useCommonStrings();
  const valueText = useValueText();
  const excuseText = useExcuseText();
  const { dateTime } = useTimeText();
  const { book, writer, take, answer } = useWalk();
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
    hasDraft || note || photos.length > 0 || (value && ('text' in value || 'photo' in value));
  const speaksForItself = value && ('unavailable' in value || 'status' in value);

  // Below what can be done, which must be in view on a phone.
  const record = parts && <parts.CheckRecord view={view} />;

  function choose(unavailable: Value): void {
    onClose();
    answer(place, { value: unavailable, shown });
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
            t('until', { until: dateTime(excuse.untilMs), name: excuse.byName })}
        </Notice>
      )}
      {check.instructions && <p className="typed">{check.instructions}</p>}
      <p className="row">
        <strong className="typed">
          {valueText(value, book.asAnswered(check, view), decimalsIn(view))}
        </strong>
        {!speaksForItself && <Remark check={check} view={view} />}
      </p>
      {parts && value && 'photo' in value && <Thumbnail sha256={value.photo} />}
      {/* Any confirm from here would settle the conflict, which this dialog does not show. */}
      {shown.conflicts.length > 0 ? (
        <>
          <Notice tone="warn">{t('conflict')}</Notice>
          {record}
        </>
      ) : (
        <>
          <UnsavedInput place={place} shown={shown} onDiscarded={onClose} />
          <div className="row">
            <UnavailableButtons onChoose={choose} />
            {value !== null && (
              <AskFirst
                icon={Eraser}
                label={t('untick')}
                question={isMoreThanATick ? t('untickAsk') : undefined}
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
              {common('save')}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
