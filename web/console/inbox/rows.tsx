import { type ComponentType, type ReactNode, useContext } from 'react';
import { liveConfirms } from '../../../shared/answers/answer.ts';
import { checkFor } from '../../../shared/answers/api.ts';
import { valueCredit } from '../../../shared/answers/credits.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { InboxItem, InboxKind, ItemOfKind } from '../../../shared/inbox/api.ts';
import { troubleDetails } from '../../../shared/storage/troubles.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMay, useSite } from '../api.ts';
import { NeedsCard } from '../restores/needs-card.tsx';
import { RecoveryNotice } from '../restores/recovery-notice.tsx';
import { useWindowItem } from '../windows/use-window-item.tsx';
import { FindingRow } from './finding-row.tsx';
import { Line, RowContext } from './line.tsx';
import { NoticeRow } from './notice-row.tsx';
import { TaskRow } from './task-row.tsx';

type Row<Kind extends InboxKind> = { item: ItemOfKind<Kind> };

function WindowRow({ item }: Row<'window'>): ReactNode {
  const { href, label, detail } = useWindowItem()(item.window);
  return <Line item={item} title={label} href={href} details={[detail]} />;
}

function RoundRow({ item }: Row<'round'>): ReactNode {
  const { id, title, oversight, sinceMs } = item;
  const names = oversight.unvouched.map(({ name }) => name);
  const details = [useTimeText().dateTime(sinceMs), ...names];
  return <Line item={item} title={title} href={`/rounds/${id}`} details={details} />;
}

function ConflictRow({ item }: Row<'conflict'>): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { conflict } = item;
  const sides = liveConfirms(conflict.answer).map((confirm) =>
    t('common.labelled', {
      label: authorName(valueCredit(confirm)),
      text: valueText(confirm.value, checkFor(conflict, confirm), confirm.decimals),
    }),
  );
  const details = [conflict.sectionTitle, ...sides];
  return <Line item={item} title={checkName(conflict.check)} href="/conflicts" details={details} />;
}

function HandoverRow({ item }: Row<'handover'>): ReactNode {
  const { from, note } = item.handover;
  const title = useWords()('inbox.handoverFrom', { name: from.name });
  return <Line item={item} title={title} href="/handovers" quote={note} />;
}

function TabletRow({ item }: Row<'tablet'>): ReactNode {
  const t = useWords();
  const { name, lastHeardAtMs, unsent } = item.tablet;
  const details = [
    lastHeardAtMs === null && t('tablets.neverHeard'),
    unsent > 0 && t('tablets.hadUnsent', { count: unsent }),
  ];
  return <Line item={item} title={name} href="/tablets" details={details} />;
}

function ChannelRow({ item }: Row<'channel'>): ReactNode {
  const t = useWords();
  const { name, failure } = item;
  const details = [
    !!failure && t(`channels.failure.${failure.kind}`),
    !useMay('admin') && t('inbox.tellAdmin'),
  ];
  return <Line item={item} title={name} href="/alerts" details={details} timeless />;
}

function AlertingRow({ item }: Row<'alerting'>): ReactNode {
  const t = useWords();
  const details = [t('channels.chain.nobody'), !useMay('admin') && t('inbox.tellAdmin')];
  return <Line item={item} title={t('channels.title')} href="/alerts" details={details} timeless />;
}

function UnreachedRow({ item }: Row<'unreached'>): ReactNode {
  const { id, title, count } = item;
  const details = [useWords()('unreached.never', { count })];
  return <Line item={item} title={title} href={`/checklists/${id}`} details={details} timeless />;
}

function ServerRow({ item }: Row<'server'>): ReactNode {
  const t = useWords();
  const { trouble } = item.report;
  const details = troubleDetails(item.report, t, useTimeText().dateTime);
  const title = t(`storage.trouble.${trouble}`);
  return (
    <Line item={item} title={title} href="/server" details={details} timeless>
      <p>{t(useMay('admin') ? `storage.advice.${trouble}` : 'inbox.tellAdmin')}</p>
    </Line>
  );
}

const CARDS = { waiting: NeedsCard, recovery: RecoveryNotice };

/** These cards are long, and a restore gives every site one, so only the open site's is shown. */
function CardRow({ item }: { item: ItemOfKind<'waiting'> | ItemOfKind<'recovery'> }): ReactNode {
  const { name } = useSite();
  const Card = CARDS[item.kind];
  if (useContext(RowContext).isElsewhere) return <Line item={item} title={name} href="/" />;
  return (
    <li>
      <Card />
    </li>
  );
}

const ROWS: { [Kind in InboxKind]: ComponentType<Row<Kind>> } = {
  finding: FindingRow,
  notice: NoticeRow,
  task: TaskRow,
  window: WindowRow,
  round: RoundRow,
  conflict: ConflictRow,
  handover: HandoverRow,
  tablet: TabletRow,
  channel: ChannelRow,
  alerting: AlertingRow,
  unreached: UnreachedRow,
  server: ServerRow,
  waiting: CardRow,
  recovery: CardRow,
};

export function InboxRow({ item }: { item: InboxItem }): ReactNode {
  const Shown = ROWS[item.kind] as ComponentType<{ item: InboxItem }>;
  return <Shown item={item} />;
}
