import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { candidateSchema, MAX_CANDIDATES, MAX_LENGTHS } from '../../../shared/tasks/task.ts';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useDraftOwners } from '../drafts/draft-marks.tsx';
import { LeftBy } from '../drafts/marks.tsx';
import { SaveForm } from '../drafts/save-form.tsx';
import { TakePhoto } from '../photos/take-photo.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { useDraft } from '../use-draft.ts';
import type { DraftedCandidates } from './drafted-candidates.ts';

interface Typed {
  title: string;
  sku: string;
  price: string;
  photos: { partPhoto?: string; labelPhoto?: string };
}

const BLANK: Typed = { title: '', sku: '', price: '', photos: {} };
const PHOTOS = [
  ['partPhoto', 'takePart'],
  ['labelPhoto', 'takeLabel'],
] as const;

interface CandidateFormProps {
  taskId: string;
  drafts: DraftedCandidates;
  /** Shown while no candidate is being typed, so that none is left behind half done. */
  children: ReactNode;
}

export function CandidateForm({ taskId, drafts, children }: CandidateFormProps): ReactNode {
  const t = useWords();
  const draftName = `candidate/${taskId}`;
  const [typed, change] = useDraft(draftName, BLANK);
  const { own: hasDraft, leftBy } = useDraftOwners([draftName]);
  // The key of the candidate being typed.
  const [key, setKey] = useState(() => (hasDraft ? crypto.randomUUID() : undefined));
  const close = (): void => setKey(undefined);
  if (!key) {
    return (
      <>
        <div className="row">
          <Button
            icon={Plus}
            disabled={drafts.candidates.length >= MAX_CANDIDATES}
            onClick={() => setKey(crypto.randomUUID())}
          >
            {t('tasks.add')}
          </Button>
          <LeftBy operatorIds={leftBy} />
        </div>
        {children}
      </>
    );
  }

  const candidate = candidateSchema.safeParse({
    key,
    title: tidied(typed.title),
    sku: tidied(typed.sku),
    price: tidied(typed.price),
    ...typed.photos,
  }).data;

  return (
    <SaveForm
      frame="card"
      draftNames={[draftName]}
      submitLabel={t('tasks.keep')}
      save={candidate && ((photos) => drafts.change((before) => [...before, candidate], photos))}
      onSaved={close}
      onCancel={close}
    >
      {(['title', 'sku', 'price'] as const).map((name) => (
        <Input
          key={name}
          label={t(`tasks.candidate.${name}`)}
          hint={name === 'price' ? t('tasks.priceHint') : undefined}
          value={typed[name]}
          maxLength={MAX_LENGTHS[name]}
          onChange={({ target }) => change({ [name]: target.value })}
        />
      ))}
      <div className="candidate-photos">
        {PHOTOS.map(([name, label]) => (
          <div key={name} className="stack">
            <TakePhoto
              label={t(`tasks.takePhoto.${label}`)}
              onPhoto={(photo) =>
                change(
                  (draft) => ({ ...draft, photos: { ...draft.photos, [name]: photo.sha256 } }),
                  photo,
                )
              }
            />
            {typed.photos[name] && (
              <Thumbnail sha256={typed.photos[name]} inDraft alt={t(`tasks.photo.${name}`)} />
            )}
          </div>
        ))}
      </div>
    </SaveForm>
  );
}
