import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { Link } from 'wouter';
import { CONCERNS, worstRoundsFirst } from '../../../shared/inbox/sign-off.ts';
import { getOversight, getRound } from '../../../shared/rounds/api.ts';
import { reviewState } from '../../../shared/rounds/oversight.ts';
import type { ListedRound } from '../../../shared/windows/listed.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextArea } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { useRequests } from '../requests.ts';
import { Form } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';
import {
  type Shown as ShownRound,
  SigningSummary,
  shownOf,
  signingOff,
} from './signing-summary.tsx';

interface Shown extends ShownRound {
  listed: ListedRound;
}

interface BulkSignOffProps {
  chosen: ListedRound[];
  onSigned(): void;
  onClose(): void;
}

/** Reads each round once and never again, since what is on the screen is what gets signed. */
function useShown(chosen: ListedRound[]): { shown?: Shown[]; read: number; error: unknown } {
  const siteId = useSite().id;
  const [read, setRead] = useState(0);
  const { data, error } = useQuery({
    queryKey: ['sign-off', useId()],
    staleTime: 'static',
    gcTime: 0,
    async queryFn({ signal }) {
      const shown: Shown[] = [];
      for (const listed of chosen) {
        signal.throwIfAborted();
        const record = await call(getRound, { params: { siteId, roundId: listed.roundId } });
        setRead(shown.push({ ...shownOf(record, listed.window?.state), listed }));
      }
      return worstRoundsFirst(shown);
    },
  });
  return { shown: data, read, error };
}

/** How many of the rounds have each concern. */
function Concerns({ shown }: { shown: Shown[] }): ReactNode {
  const t = useWords();
  const counts = CONCERNS.flatMap((concern) => {
    const count = shown.filter(({ concerns }) => concerns.includes(concern)).length;
    return count > 0 ? t(`rounds.concern.${concern}`, { count }) : [];
  });
  if (counts.length === 0) return <Notice>{t('rounds.noConcerns')}</Notice>;
  const isCritical = shown.some(({ concerns }) => concerns.includes('critical'));
  return (
    <Notice tone={isCritical ? 'alarm' : 'warn'}>
      <strong>{t.list(counts)}</strong>
    </Notice>
  );
}

export function BulkSignOff({ chosen, onSigned, onClose }: BulkSignOffProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const siteId = useSite().id;
  const { shown, read, error } = useShown(chosen);
  const requests = useRequests();
  const nameOf = ({ title, atMs }: ListedRound): string => `${title} · ${dateTime(atMs)}`;

  /** Gives the rounds that changed after they were shown, which are now amended. */
  const sign = useMutation({
    async mutationFn(note: string) {
      await requests.mutateAsync((shown ?? []).flatMap((each) => signingOff(each, note)));
      const oversights = await Promise.all(
        chosen.map(({ roundId }) => call(getOversight, { params: { siteId, roundId } })),
      );
      return chosen.filter(
        (_, at) => oversights[at] && reviewState(oversights[at]) !== 'signed_off',
      );
    },
    onSuccess: onSigned,
  });

  const title = t('rounds.signOffChosen', { count: chosen.length });
  if (sign.data) {
    return (
      <Dialog title={title} onClose={onClose}>
        <output>{t('rounds.signedOff', { count: chosen.length - sign.data.length })}</output>
        {sign.data.length > 0 && (
          <Notice tone="warn">
            {t('rounds.changedMeanwhile', { count: sign.data.length })}
            <ul className="stack tight">
              {sign.data.map((listed) => (
                <li key={listed.roundId}>
                  <Link href={`/rounds/${listed.roundId}?show=attention`}>{nameOf(listed)}</Link>
                </li>
              ))}
            </ul>
          </Notice>
        )}
        <Button look="primary" autoFocus onClick={onClose}>
          {t('common.close')}
        </Button>
      </Dialog>
    );
  }
  return (
    <Dialog title={title} wide onClose={onClose}>
      <Failure error={error} />
      {!shown && !error && (
        <progress aria-label={t('common.loading')} value={read} max={chosen.length} />
      )}
      {shown && (
        <Form
          submitLabel={title}
          change={sign}
          onCancel={onClose}
          onSubmit={(field) => sign.mutate(field('note').trim())}
        >
          <Concerns shown={shown} />
          <p>{t('rounds.signOffManyLead')}</p>
          <ul className="stack signing-list">
            {shown.map(({ listed, ...rest }) => (
              <li key={listed.roundId} className="stack tight">
                <strong>{nameOf(listed)}</strong>
                <SigningSummary {...rest} />
              </li>
            ))}
          </ul>
          <TextArea label={t('term.note')} name="note" maxLength={2000} />
        </Form>
      )}
    </Dialog>
  );
}
