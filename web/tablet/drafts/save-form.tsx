import type { ReactNode } from 'react';
import type { Photo } from '../../store/photos.ts';
import { Button } from '../../ui/button.tsx';
import { type Saved, useSaving } from '../use-saving.tsx';
import { CancelForm } from './ask-first.tsx';
import { DraftMarks, useDraftOwners } from './draft-marks.tsx';
import { photosOf } from './drafts.ts';
import { useOwnDrafts } from './use-own-drafts.ts';

interface SaveFormProps<Result extends Saved> {
  /** The drafts that hold the form's fields. */
  draftNames: string[];
  submitLabel: string;
  /** Gets the photos that the drafts name. Undefined while something that is needed is missing. */
  save: ((photos: Photo[]) => Promise<Result>) | undefined;
  onSaved(result: Result & { saved: true }): void;
  onCancel?(): void;
  /** What the form is drawn as, if it is not just part of a page. */
  frame?: 'card' | 'dialog';
  children: ReactNode;
}

/** A form whose drafts are dropped only once its work is on disk (T2), or when it is cancelled. */
export function SaveForm<Result extends Saved>(props: SaveFormProps<Result>): ReactNode {
  const { draftNames, submitLabel, save, onSaved, onCancel, frame, children } = props;
  const drafts = useOwnDrafts();
  const { own } = useDraftOwners(draftNames);
  const { saving, notSaved, attempt } = useSaving();

  function dropDrafts(): void {
    for (const name of draftNames) drafts.set(name, undefined);
  }

  async function saveWithPhotos(): Promise<Saved> {
    const hashes = draftNames.flatMap((name) => photosOf(drafts.get(name)));
    const photos = await Promise.all(hashes.map(drafts.everyone.photo));
    const whole = photos.every((photo) => photo !== undefined);
    return save && whole ? save(photos) : { saved: false, cause: 'storage' };
  }

  async function submit(): Promise<void> {
    const result = await attempt(saveWithPhotos());
    if (!result.saved) return;
    dropDrafts();
    onSaved(result as Result & { saved: true });
  }

  function cancel(): void {
    dropDrafts();
    onCancel?.();
  }

  return (
    <div className={frame === 'card' ? 'card stack' : 'stack'}>
      {children}
      <DraftMarks names={draftNames} />
      {notSaved}
      <div className={frame === 'dialog' ? 'row end dialog-foot' : 'row end'}>
        {onCancel && <CancelForm hasDraft={own} onConfirm={cancel} />}
        <Button look="primary" disabled={!save || saving} onClick={submit}>
          {submitLabel}
        </Button>
      </div>
    </div>
  );
}
