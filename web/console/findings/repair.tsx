import { Check, Gauge, MessageSquarePlus, RotateCcw, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Finding } from '../../../shared/findings/finding.ts';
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
  const findings = [finding];
  return (
    <div className="other-actions screen-only">
      {finding.closed ? (
        <DialogButton
          label={t('findings.action.reopen')}
          icon={RotateCcw}
          dialog={(close) => (
            <NoteDialog
              kind="reopen"
              findings={findings}
              onClose={close}
              onDone={([receipt]) => {
                close();
                // If the check has a newer open finding, the note went there.
                navigate(`/findings/${receipt?.requestId}`, { replace: true });
              }}
            />
          )}
        />
      ) : (
        <DialogButton
          label={t('findings.action.close')}
          look={wantsAction(finding) ? undefined : 'primary'}
          icon={Check}
          dialog={(close) => (
            <NoteDialog kind="close" findings={findings} onDone={close} onClose={close} />
          )}
        />
      )}
      <DialogButton
        label={t('findings.addComment')}
        icon={MessageSquarePlus}
        dialog={(close) => (
          <NoteDialog kind="comment" findings={findings} onDone={close} onClose={close} />
        )}
      />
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
