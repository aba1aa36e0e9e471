import { Check, Hourglass } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listHandovers } from '../../../shared/handover/api.ts';
import type { Handover } from '../../../shared/handover/handover.ts';
import { uuid } from '../../../shared/text.ts';
import { LinkButton } from '../../ui/button.tsx';
import { HandoverNote, SheetView } from '../../ui/handover/sheet-view.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { LogbookOnSheet } from '../logbook/on-sheet.tsx';
import { useAddress } from '../shell/address.ts';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';

function HandoverCard({ handover }: { handover: Handover }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { from, atMs, given, acknowledged, sheet } = handover;
  const [open, setOpen] = useState(false);
  const entryCount = sheet.logbook?.total ?? 0;
  return (
    <li className="card stack">
      <div className="row spread">
        <div className="stack tight">
          <h2>{t('handover.from', { name: from.name })}</h2>
          {given ? (
            <StampLine stamp={given} />
          ) : (
            <span className="muted small">{dateTime(atMs)}</span>
          )}
        </div>
        {acknowledged ? (
          <div className="stack tight">
            <Badge icon={Check}>{t('handovers.acknowledged')}</Badge>
            <StampLine stamp={acknowledged} />
          </div>
        ) : (
          <Badge tone="warn" icon={Hourglass}>
            {t('handovers.notAcknowledged')}
          </Badge>
        )}
      </div>
      <HandoverNote handover={handover} />
      <details className="handover-sheet" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {t('handovers.shown')}
          {entryCount > 0 && ` · ${t('logbook.count', { count: entryCount })}`}
        </summary>
        <SheetView sheet={sheet}>
          {open && sheet.logbook && <LogbookOnSheet handover={handover} />}
        </SheetView>
      </details>
    </li>
  );
}

export default function HandoversPage(): ReactNode {
  const t = useWords();
  const id = uuid.safeParse(useAddress().query.get('id')).data;
  const handovers = usePages(listHandovers, { query: { limit: 20, id } });
  return (
    <>
      <Heading title={t('term.handovers')} lead={t('handovers.lead')}>
        {id && <LinkButton href="/handovers">{t('handovers.showAll')}</LinkButton>}
      </Heading>
      <Listed
        query={handovers}
        empty={<Empty title={t('handovers.empty')}>{t('handovers.emptyHint')}</Empty>}
      >
        {(all) => (
          <ol className="stack">
            {all.map((handover) => (
              <HandoverCard key={handover.id} handover={handover} />
            ))}
          </ol>
        )}
      </Listed>
    </>
  );
}
