import { Check, Gauge, MessageSquarePlus, RotateCcw, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Finding } from '../../../shared/findings/finding.ts';
import { Button } from '../../ui/button.tsx';
import type { NoteKind } from '../../ui/findings/note-intent.ts';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { CmmsDelivery, SendToCmms } from './cmms.tsx';
import { NoteDialog, RateDialog, WorkOrderDialog } from './forms.tsx';
import { TakeAction, wantsAction } from './take-action.tsx';
import { WorkOrderLink } from './work-text.tsx';

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function OtherActions({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  // Apart from the buttons, so that a note is not lost if someone else closes or reopens it.
  const [writing, setWriting] = useState<NoteKind>();
  const findings = [finding];
  return (
    <>
      <div className="other-actions screen-only">
        {finding.closed ? (
          <Button icon={RotateCcw} onClick={() => setWriting('reopen')}>
            {t('findings.action.reopen')}
          </Button>
        ) : (
          <Button
            look={wantsAction(finding) ? undefined : 'primary'}
            icon={Check}
            onClick={() => setWriting('close')}
          >
            {t('findings.action.close')}
          </Button>
        )}
        <Button icon={MessageSquarePlus} onClick={() => setWriting('comment')}>
          {t('findings.addComment')}
        </Button>
        <DialogButton
          label={t('findings.workOrder')}
          icon={Wrench}
          dialog={(close) => <WorkOrderDialog finding={finding} onClose={close} />}
        />
        {!finding.closed && (
          <>
            <DialogButton
              label={t('findings.rate')}
              icon={Gauge}
              dialog={(close) => <RateDialog finding={finding} onClose={close} />}
            />
            <SendToCmms findings={findings} />
          </>
        )}
      </div>
      {writing && (
        <NoteDialog
          kind={writing}
          findings={findings}
          onClose={() => setWriting(undefined)}
          onDone={([receipt]) => {
            setWriting(undefined);
            // If the check has a newer open finding, the note went there.
            if (writing === 'reopen')
              navigate(`/findings/${receipt?.requestId}`, { replace: true });
          }}
        />
      )}
    </>
  );
}

/** What is being done about a finding, and all that a supervisor can do. */
export function Repair({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const { id, assignee, workOrder, seen, opened, closed } = finding;
  return (
    <section className="card stack repair" aria-label={t('findings.repair')}>
      <dl className="repair-facts">
        <Fact name={t('findings.assignee')}>
          {assignee ? <strong>{assignee}</strong> : !closed && t('findings.noOwner')}
        </Fact>
        <Fact name={t('findings.workOrder')}>{workOrder && <WorkOrderLink {...workOrder} />}</Fact>
        <CmmsDelivery findingId={id} />
        <Fact name={t('findings.acknowledged')}>{seen && <StampLine stamp={seen} />}</Fact>
        <Fact name={t('findings.openedColumn')}>
          <StampLine stamp={opened} />
        </Fact>
      </dl>
      {mayAct && (
        <>
          <div className={wantsAction(finding) ? 'stack next-action' : 'stack'}>
            <TakeAction finding={finding} />
          </div>
          <OtherActions finding={finding} />
        </>
      )}
    </section>
  );
}
