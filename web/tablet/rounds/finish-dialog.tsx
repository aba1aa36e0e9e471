import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { valueCredits } from '../../../shared/answers/credits.ts';
import { roundProgress } from '../../../shared/rounds/progress.ts';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input, Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { outageIdsOf } from '../../view/round-terms.ts';
import { useAuthor, useRecord, useSelected } from '../context.ts';
import type { Unsaved } from '../drafts/describe.ts';
import UnsavedList from '../drafts/unsaved-list.tsx';
import { useSignal } from '../signal.ts';
import { useDraft } from '../use-draft.ts';
import { useSaving } from '../use-saving.tsx';
import { FoldedPlaces } from './place-list.tsx';
import { useController, useFromAnswers, useTabletAnswers } from './round-context.ts';
import { Signatures } from './round-entries.tsx';
import { SignaturePad } from './signature-pad.tsx';

const UNSIGNED = { path: '', byName: false, note: '' };

/** What is unsaved, unanswered or in dispute, each with the way to it. */
function Gaps({ signDraft }: { signDraft: string }): ReactNode {
  const t = useWords();
  const { answers, checklist, places, writer, drafts, dialog, goTo } = useController();
  const { unanswered } = roundProgress(checklist, useFromAnswers(answers.state));
  const notSaved = useSignal(writer.notSaved);
  const unsettled = places.filter(({ check: { id } }) => {
    const { state } = answers.view(id);
    return state === 'conflict' || state === 'rejected' || notSaved.has(id);
  });

  function goToUnsaved({ inRound }: Unsaved): boolean {
    const place = places.find(({ check }) => check.id === inRound?.checkId);
    if (!place || inRound?.roundId !== answers.roundId) return false;
    goTo(place);
    if (inRound.sectionId) dialog.set({ tag: 'section', section: place.section });
    else if (drafts.get(place.check.id)?.typed === undefined) dialog.set({ tag: 'check', place });
    else dialog.set(undefined);
    return true;
  }

  return (
    <div className="finish-gaps stack">
      <UnsavedList except={signDraft} colleaguesUnder={answers.roundId} goTo={goToUnsaved} />
      {!answers.finished() && (
        <FoldedPlaces
          warning={t('sign.unanswered', { count: unanswered.length })}
          places={unanswered}
        />
      )}
      <FoldedPlaces warning={t('sign.unsettled', { count: unsettled.length })} places={unsettled} />
    </div>
  );
}

/** Nothing stops an operator from finishing, but they see first what is left undone. */
export function FinishDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const record = useRecord();
  const { operatorId } = useAuthor();
  const name = useSelected((mirror) => mirror.row('operator', operatorId)?.name);
  const answers = useTabletAnswers();
  const { places, drafts, goTo } = useController();
  const finished = useFromAnswers(answers.finished);
  const signDraft = drafts.nameOf('sign');
  const [{ path, byName, note }, set] = useDraft(signDraft, UNSIGNED);
  const { saving, notSaved, attempt } = useSaving();

  const own = places.filter(({ check }) => {
    const { value, confirms } = answers.view(check.id);
    return value !== null && valueCredits(confirms).some(({ by }) => by.id === operatorId);
  });
  const hasSigned = answers
    .entries()
    .some(({ kind, stamp }) => kind === 'sign' && stamp.by.id === operatorId);
  const ready = (byName || path !== '') && !saving;

  async function sign(finishes: boolean): Promise<void> {
    const signature = byName ? undefined : path;
    const body = {
      round: answers.ref,
      finishes,
      signature,
      outageIds: outageIdsOf(answers.state()),
      note: tidied(note) || undefined,
    };
    const result = await attempt(record([{ kind: 'sign', body }]));
    if (!result.saved) return;
    set(UNSIGNED);
    onClose();
    // Whoever it is handed on to goes on from the check in hand.
    if (finishes) goTo(undefined);
  }

  // Someone who shared the round may still sign for their own answers.
  if (finished && !saving && (hasSigned || own.length === 0)) {
    return (
      <Dialog title={t('sign.title')} onClose={onClose}>
        <Notice>{t('sign.finished')}</Notice>
        <Signatures />
        <Gaps signDraft={signDraft} />
      </Dialog>
    );
  }
  return (
    <Dialog title={t('sign.title')} onClose={onClose}>
      {finished && !saving && <Notice>{t('sign.finished')}</Notice>}
      <div className="finish">
        <Gaps signDraft={signDraft} />
        <div className="finish-sign stack">
          <div className="row">
            <p className="grow">
              <strong>{t('sign.own', { name, count: own.length })}</strong>
              <br />
              <span className="muted">{t('sign.pad')}</span>
            </p>
            <Button icon={Eraser} disabled={path === ''} onClick={() => set({ path: '' })}>
              {t('sign.clear')}
            </Button>
          </div>
          <SignaturePad
            label={t('sign.pad')}
            path={path}
            onDraw={(drawn) => set({ path: drawn })}
          />
          <Tick
            label={t('sign.byName')}
            checked={byName}
            onChange={() => set({ byName: !byName })}
          />
          <Input
            label={t('sign.note')}
            maxLength={2000}
            value={note}
            onChange={({ target }) => set({ note: target.value })}
          />
        </div>
      </div>
      {notSaved}
      <div className="row end dialog-foot">
        {!finished && (
          <Button disabled={!ready} onClick={() => sign(false)}>
            {t('sign.handOn')}
          </Button>
        )}
        <Button look="primary" disabled={!ready} onClick={() => sign(true)}>
          {t(finished ? 'sign.signOnly' : 'sign.finish')}
        </Button>
      </div>
    </Dialog>
  );
}
