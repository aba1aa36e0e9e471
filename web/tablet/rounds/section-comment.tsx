import { MessageSquareText } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import type { Section } from '../../../shared/checklists/checklist.ts';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { TextArea } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { NotSavedYet } from '../drafts/marks.tsx';
import { useSaving } from '../use-saving.tsx';
import { TabletAnswersContext, useCheckDraft, useController } from './round-context.ts';

interface CommentBox {
  /** A preview takes no comments. */
  field: ReactNode;
  /** Tells whether the comment, if there is one, is now on disk. */
  save(): Promise<boolean>;
}

export function useSectionComment(section: Section, onAdded: () => void): CommentBox {
  const t = useWords();
  const answers = useContext(TabletAnswersContext);
  const { drafts } = useController();
  const { typed = '' } = useCheckDraft(section) ?? {};
  const { saving, notSaved, attempt } = useSaving();

  async function save(): Promise<boolean> {
    const draft = drafts.get(section.id);
    const text = tidied(draft?.typed ?? '');
    if (!answers || text === '') return true;
    const { saved } = await attempt(answers.comment(section.id, text));
    if (saved) drafts.discard(section.id);
    return saved;
  }

  const field = answers && (
    <>
      <TextArea
        label={t('section.comment')}
        maxLength={2000}
        value={typed}
        onChange={({ target }) => drafts.amend(section.id, { typed: target.value || undefined })}
      />
      <NotSavedYet shown={typed !== ''} />
      {notSaved}
      <div className="row end dialog-foot">
        <Button
          icon={MessageSquareText}
          disabled={tidied(typed) === '' || saving}
          onClick={async () => (await save()) && onAdded()}
        >
          {t('section.addComment')}
        </Button>
      </div>
    </>
  );
  return { field, save };
}
