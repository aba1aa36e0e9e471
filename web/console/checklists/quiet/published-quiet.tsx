import { type ReactNode, useMemo, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { type ChecklistVersion, contentOf } from '../../../../shared/checklists/checklist.ts';
import { offerIn } from '../../../../shared/import/schedules/offer.ts';
import { Button } from '../../../ui/button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { DialogButton } from '../../shell/dialogs.tsx';
import { FormDialog } from '../../shell/form.tsx';
import { PublishDialog } from '../publish-dialog.tsx';
import { publishedPath, useChecklist, useVersion } from '../queries.ts';
import { QuietNotice } from './quiet-notice.tsx';
import { useMending } from './use-mending.ts';

/** The version in use. While a newer one loads it is still the last, so that no dialog closes. */
function useInUse(checklistId: string): ChecklistVersion | undefined {
  const { data } = useVersion(checklistId, useChecklist(checklistId).data?.latestVersion);
  const [last, setLast] = useState(data);
  if (data && data !== last) setLast(data);
  return data ?? last;
}

/** Mends go onto whichever version is in use, so they never undo what someone else has published. */
export function PublishedQuiet({ checklistId }: { checklistId: string }): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const [search] = useSearchParams();
  const inUse = useInUse(checklistId);
  const base = useMemo(() => inUse && contentOf(inUse), [inUse]);
  const mending = useMending(`page:${checklistId}`, base);
  const [isReviewing, setReviewing] = useState(false);
  const [startedOn, setStartedOn] = useState<number>();
  const { content, rows, setMends } = mending;
  if (!inUse || !content) return null;

  const { version } = inUse;
  const hasMends = content !== base;
  if (hasMends && startedOn === undefined) setStartedOn(version);
  function clear(): void {
    setMends([]);
    setStartedOn(undefined);
    setReviewing(false);
  }

  return (
    <>
      <QuietNotice
        mending={mending}
        doneLabel={hasMends ? t('editor.review') : undefined}
        onDone={() => setReviewing(hasMends)}
      >
        {(hasMends || rows.some(({ fault }) => fault)) && (
          <DialogButton
            label={t('quiet.discard')}
            dialog={(close) => (
              <FormDialog
                danger
                title={t('quiet.discard')}
                submitLabel={t('quiet.discard')}
                onSubmit={clear}
                onClose={close}
              >
                <p>{t('quiet.discardText')}</p>
              </FormDialog>
            )}
          />
        )}
        {hasMends && (
          <Button look="primary" onClick={() => setReviewing(true)}>
            {t('editor.review')}
          </Button>
        )}
      </QuietNotice>
      {isReviewing && (
        <PublishDialog
          {...{ checklistId, content }}
          basedOn={version}
          onClose={() => setReviewing(false)}
          onPublished={(published) => {
            clear();
            // Straight after an import, the offer of its round times is still to be taken up.
            navigate(publishedPath(published, offerIn(search)), { replace: true });
          }}
        >
          {version !== startedOn && <Notice>{t('quiet.overtaken', { version })}</Notice>}
        </PublishDialog>
      )}
    </>
  );
}
