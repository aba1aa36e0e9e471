import { type ReactNode, useEffectEvent, useLayoutEffect, useState } from 'react';
import { Redirect, useParams, useSearchParams } from 'wouter';
import { type RoundRef, roundRefSchema } from '../../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { refToWalk } from '../../view/round-terms.ts';
import { checklistVersion, viewRounds } from '../../view/rounds.ts';
import { useMirror } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { versionInUse } from './tablet-answers.ts';
import { type OpenRound, TabletRound } from './tablet-round.tsx';

const addressSchema = roundRefSchema.pick({ id: true, checklistId: true, window: true });
type Address = Pick<RoundRef, 'id' | 'checklistId' | 'window'>;

/** Finds the round's checklist version, or waits for a pull to bring it. */
function Opening({
  address,
  onOpen,
}: {
  address: Address;
  onOpen(open: OpenRound): void;
}): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const begun = viewRounds(mirror).get(address.id);
  const { id, checklistId, window } = begun ?? address;
  // A round that was only skipped has no version yet, and gets the latest.
  const version = begun && !begun.unwalked ? versionInUse(mirror, begun) : undefined;
  const wanted = checklistVersion(mirror, checklistId, version);
  const latest = checklistVersion(mirror, checklistId);
  const open = async (checklist: ChecklistVersion): Promise<void> =>
    onOpen({ round: await refToWalk(mirror, id, checklist, window), checklist });

  const openAtOnce = useEffectEvent(open);
  useLayoutEffect(() => {
    if (wanted) openAtOnce(wanted);
  }, [wanted]);

  if (wanted) return null;
  return (
    <Page title={t('roundMissing.title')} back="/">
      <Notice tone="warn">
        <p>{version ? t('roundMissing.noVersion', { version }) : t('roundMissing.noChecklist')}</p>
        <p>{t('roundMissing.safe')}</p>
      </Notice>
      {latest && (
        <Button onClick={() => open(latest)}>
          {t('roundMissing.goOn', { version: latest.version })}
        </Button>
      )}
    </Page>
  );
}

/** Once open, a round keeps its checklist, whatever is published or pulled meanwhile. */
function PinnedRound({ address }: { address: Address }): ReactNode {
  const [open, setOpen] = useState<OpenRound>();
  return open ? <TabletRound {...open} /> : <Opening address={address} onOpen={setOpen} />;
}

export function RoundScreen(): ReactNode {
  const [query] = useSearchParams();
  const scheduleId = query.get('schedule');
  const window = scheduleId ? { scheduleId, opensAtMs: Number(query.get('opens')) } : undefined;
  const { data: address } = addressSchema.safeParse({
    ...useParams<{ checklistId: string; id: string }>(),
    window,
  });
  return address ? <PinnedRound key={address.id} address={address} /> : <Redirect to="/" replace />;
}
