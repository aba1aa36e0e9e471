import { Check, ChevronsUp, MessageSquarePlus, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Finding, findingRef } from '../../../shared/findings/finding.ts';
import { Button } from '../../ui/button.tsx';
import { NOTE_LABELS, type NoteKind, noteIntent } from '../../ui/findings/note-intent.ts';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import { useDraftOwners } from '../drafts/draft-marks.tsx';
import { LeftBy } from '../drafts/marks.tsx';
import { useOwnDrafts } from '../drafts/use-own-drafts.ts';
import { LiveOrdersWarning } from '../tasks/live-orders-warning.tsx';
import { useSaving } from '../use-saving.tsx';
import { NoteForm } from './note-form.tsx';

export function FindingActions({ finding, open }: { finding: Finding; open: boolean }): ReactNode {
  const t = useWords();
  const record = useRecord();
  const drafts = useOwnDrafts();
  // Not by the finding's id, which changes when the server joins it to another.
  const draftName = (kind: NoteKind): string => `${kind}/${finding.check?.checkId ?? finding.id}`;
  const kinds: NoteKind[] = open ? ['comment', 'close'] : ['reopen'];
  const { leftBy } = useDraftOwners(kinds.map(draftName));
  const [doing, setDoing] = useState(() => kinds.find((kind) => drafts.get(draftName(kind))));
  const { notSaved, attempt } = useSaving();

  function raise(): void {
    const body = { finding: findingRef(finding), severity: 'high' } as const;
    attempt(record([{ kind: 'finding.rate', body }]));
  }

  if (doing) {
    return (
      <div className="card">
        <NoteForm
          draftNames={[draftName(doing)]}
          label={t(NOTE_LABELS[doing])}
          submitLabel={doing === 'comment' ? t('common.save') : t(`findings.action.${doing}`)}
          intentOf={(remarks) => {
            const enough = remarks.note || (doing === 'comment' && remarks.photos.length > 0);
            return enough ? noteIntent(doing, finding, remarks) : undefined;
          }}
          onSaved={() => setDoing(undefined)}
          onCancel={() => setDoing(undefined)}
        >
          {doing === 'close' && <LiveOrdersWarning findingId={finding.id} />}
        </NoteForm>
      </div>
    );
  }
  if (!open) {
    return (
      <div className="row">
        <Button icon={RotateCcw} onClick={() => setDoing('reopen')}>
          {t('findings.action.reopen')}
        </Button>
        <LeftBy operatorIds={leftBy} />
      </div>
    );
  }
  return (
    <>
      <div className="row">
        <Button icon={MessageSquarePlus} onClick={() => setDoing('comment')}>
          {t('findings.addComment')}
        </Button>
        <Button icon={Check} onClick={() => setDoing('close')}>
          {t('findings.action.close')}
        </Button>
        {finding.severity !== 'high' && (
          <Button icon={ChevronsUp} onClick={raise}>
            {t('findings.raise')}
          </Button>
        )}
        <LeftBy operatorIds={leftBy} />
      </div>
      {notSaved}
    </>
  );
}
