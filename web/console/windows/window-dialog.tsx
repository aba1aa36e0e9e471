import { FilePen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WindowView } from '../../../shared/windows/window.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useTimeBeside, useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { roundRef } from '../../view/rounds.ts';
import { useMay } from '../api.ts';
import { useLatestVersion } from '../checklists/queries.ts';
import { useRequests } from '../requests.ts';
import { useTerms } from '../rounds/use-terms.ts';
import { FILLED, Form } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';

interface WindowDialogProps {
  window: WindowView;
  onClose(): void;
}

function SkipForm({ window, onClose }: WindowDialogProps): ReactNode {
  const t = useWords();
  const { roundId, checklistId, scheduleId, opensAtMs } = window;
  const skip = useRequests();
  const termsFor = useTerms();
  return (
    <Loaded query={useLatestVersion(checklistId)}>
      {(checklist) => (
        <Form
          submitLabel={t('window.skipRound')}
          change={{ error: skip.error, isPending: skip.isPending || !termsFor }}
          onCancel={onClose}
          onSubmit={(field) => {
            const named = { scheduleId, opensAtMs };
            const round = { ...roundRef(roundId, checklist, named), terms: termsFor?.(named) };
            skip.mutate([{ kind: 'skip', body: { round, reason: field('reason').trim() } }], {
              onSuccess: onClose,
            });
          }}
        >
          <Input label={t('term.reason')} name="reason" {...FILLED} maxLength={500} />
        </Form>
      )}
    </Loaded>
  );
}

/** What can be done about a window that has no round. */
export function WindowDialog({ window, onClose }: WindowDialogProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const beside = useTimeBeside();
  const mayAct = useMay('supervisor');
  const { checklistId, scheduleId, opensAtMs, closesAtMs, missedAtMs, state } = window;
  const paper = `/rounds/paper?checklist=${checklistId}&schedule=${scheduleId}&opens=${opensAtMs}`;
  return (
    <Dialog title={window.title} onClose={onClose}>
      <div className="stack tight">
        <span>{windowName(window)}</span>
        <span className="row">
          {dateTime(opensAtMs)} – {beside(closesAtMs, opensAtMs)}
          <WindowBadge {...window} />
        </span>
        {useWindowFacts()(window).map((fact) => (
          <span key={fact}>{fact}</span>
        ))}
        {state === 'no_record' && (
          <span className="muted">
            {t('calendar.missedAt', { time: beside(missedAtMs, opensAtMs) })}
          </span>
        )}
      </div>
      {mayAct && state !== 'upcoming' && (
        <LinkButton href={paper} icon={FilePen}>
          {t('calendar.paper')}
        </LinkButton>
      )}
      {mayAct && <SkipForm window={window} onClose={onClose} />}
    </Dialog>
  );
}
