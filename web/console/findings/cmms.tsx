import { Check, Clock, Send, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Finding, findingAsSeen } from '../../../shared/findings/finding.ts';
import { type Delivery, getCmms, getDelivery } from '../../../shared/repairs/api.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useRequests } from '../requests.ts';
import { DialogButton, RequestDialog } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';

const LOOKS = {
  waiting: { tone: 'info', icon: Clock },
  delivered: { tone: 'quiet', icon: Check },
  undelivered: { tone: 'alarm', icon: TriangleAlert },
} as const;

/** For a row of the list, where nothing else names the CMMS. */
export function DeliveryBadge({ state }: Delivery): ReactNode {
  const t = useWords();
  if (state === 'unsent') return null;
  return <Badge {...LOOKS[state]}>{t(`findings.cmms.mark.${state}`)}</Badge>;
}

/** It says "Delivered" only once the CMMS has answered that it took the finding. */
export function CmmsDelivery({ findingId }: { findingId: string }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const {
    state = 'unsent',
    atMs = 0,
    failure,
  } = useApi(getDelivery, { params: { findingId } }).data ?? {};
  if (state === 'unsent') return null;
  const cause = failure && t(`channels.failure.${failure.kind}`);
  return (
    <div>
      <dt>{t('findings.cmms.title')}</dt>
      <dd aria-live="polite">
        <Badge {...LOOKS[state]}>{t(`findings.cmms.state.${state}`)}</Badge>{' '}
        <span className="muted small">{dateTime(atMs)}</span>
        {cause && (
          <p className="small">
            {failure.code === undefined
              ? cause
              : t('channels.withCode', { text: cause, code: failure.code })}{' '}
            {t('findings.cmms.retrying')}
          </p>
        )}
      </dd>
    </div>
  );
}

/** A second send may open a second job, so that is asked about first. */
export function SendToCmms({
  findings,
  onDone,
}: {
  findings: Finding[];
  onDone?(): void;
}): ReactNode {
  const t = useWords();
  const send = useRequests();
  if (!useApi(getCmms, undefined, { still: true }).data?.connected) return null;
  const intents = findings.map(
    (finding) => ({ kind: 'finding.send', body: findingAsSeen(finding) }) as const,
  );
  const label = t('findings.cmms.send');
  const count = findings.filter(
    ({ actions, workOrder }) => workOrder || actions.some(({ kind }) => kind === 'send'),
  ).length;
  if (count === 0) {
    return (
      <>
        <Button
          icon={Send}
          disabled={send.isPending}
          onClick={() => send.mutate(intents, { onSuccess: onDone })}
        >
          {label}
        </Button>
        <Failure error={send.error} />
      </>
    );
  }
  return (
    <DialogButton
      label={label}
      icon={Send}
      dialog={(close) => (
        <RequestDialog
          title={label}
          submitLabel={t('findings.cmms.sendAgain')}
          intentsOf={() => intents}
          onDone={onDone}
          onClose={close}
        >
          <p>{t('findings.cmms.sentBefore', { count })}</p>
        </RequestDialog>
      )}
    />
  );
}
