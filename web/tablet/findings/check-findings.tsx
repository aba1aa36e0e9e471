import { BellOff, Check, Eye, Flag, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { criticalIn, type Finding } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useEntryText, useWordText } from '../../ui/findings/entry-text.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { deferred } from '../deferred.tsx';
import { useShownFinding } from './shown-finding.ts';
import { type Standing, standingOf } from './standing.ts';
import { useCallText } from './untold-notice.tsx';
import { useFinding } from './use-finding.ts';
import { viewFindings } from './view.ts';
import './findings.css';

const FindingDetails = deferred(() => import('./finding-details.tsx'));

const ICONS = { untold: BellOff, sent: Send, seen: Eye, known: Flag, closed: Check, lost: BellOff };

/** The headline, and a detail unless the second line is to say whom to call. */
function useLines(finding: Finding, standing: Standing): [string, string?] {
  const t = useWords();
  const entryText = useEntryText();
  const { dateTime } = useTimeText();
  const wordText = useWordText();
  const word = finding.lastWord && wordText(finding.lastWord);
  const last = finding.corrected ?? finding.sightings.at(-1);
  switch (standing.tag) {
    case 'untold':
      return [t('findings.untold')];
    case 'sent':
      return [t('findings.sent'), criticalIn(finding) ? undefined : word];
    case 'seen':
      return [
        t('findings.seenBy', { name: standing.stamp.by.name }),
        word ??
          (finding.assignee
            ? t('findings.assignedTo', { name: finding.assignee })
            : dateTime(trustedTimeMs(standing.stamp))),
      ];
    default:
      if (finding.closed)
        return [
          t('findings.closedBy', { name: finding.closed.stamp.by.name }),
          finding.closed.note ?? '',
        ];
      return [t(`findings.tag.${standing.tag}`), word ?? (last ? entryText(last) : '')];
  }
}

function FindingButton({ finding, standing }: { finding: Finding; standing: Standing }): ReactNode {
  const shown = useShownFinding()(finding);
  const [headline, detail] = useLines(shown, standing);
  // A number is not split over two lines.
  const callText = useCallText(criticalIn(shown)).replace(/(\d) (?=\d)/g, '$1\u00a0');
  const [hasCalled, setHasCalled] = useState(false);
  if (detail === undefined && !hasCalled) setHasCalled(true);
  const [showing, setShowing] = useState(false);
  return (
    <>
      <Button
        icon={ICONS[standing.tag]}
        className={`check-finding ${standing.tag}`}
        onClick={() => setShowing(true)}
      >
        <span data-room-for={hasCalled ? callText : undefined}>
          <strong>{headline}</strong>
          {detail === undefined ? <span className="call">{callText}</span> : <span>{detail}</span>}
        </span>
      </Button>
      {showing &&
        createPortal(
          <Dialog wide title={shown.title} onClose={() => setShowing(false)}>
            <FindingDetails finding={finding} />
          </Dialog>,
          document.body,
        )}
    </>
  );
}

function KnownFinding({ id, roundId }: { id: string; roundId: string }): ReactNode {
  const finding = useFinding(id);
  const view = useSelected(viewFindings);
  const current = view.named(id);
  // A finding leaves the tablet some time after it is closed, or when the server goes back to before it.
  const afreshAt = useSelected((mirror) => mirror.link?.afreshAt);
  const [seenAt, setSeenAt] = useState(afreshAt);
  if (current && seenAt !== afreshAt) setSeenAt(afreshAt);
  const standing: Standing = current
    ? standingOf(current, roundId, view.untold.has(current.id))
    : { tag: seenAt === afreshAt ? 'closed' : 'lost' };
  return finding && <FindingButton finding={finding} standing={standing} />;
}

/**
 * The check's open finding, so that nobody reports it twice. Once drawn it stays, at one height,
 * whatever becomes of the finding, so that no row moves.
 */
export function CheckFindings(check: {
  roundId: string;
  checklistId: string;
  checkId: string;
}): ReactNode {
  const openId = useSelected((mirror) => {
    const finding = viewFindings(mirror).latestOn(check);
    return finding?.closed ? undefined : finding?.id;
  });
  const [shownId, setShownId] = useState(openId);
  if (openId && openId !== shownId) setShownId(openId);
  return shownId && <KnownFinding id={shownId} roundId={check.roundId} />;
}

function ToldHeadline({ finding, standing }: { finding: Finding; standing: Standing }): ReactNode {
  return <p className="told-line">{useLines(finding, standing)[0]}</p>;
}

/** The headline alone, for a panel that may cover the check on a small screen. */
export function ToldLine(check: {
  roundId: string;
  checklistId: string;
  checkId: string;
}): ReactNode {
  const { latestOn, untold } = useSelected(viewFindings);
  const finding = latestOn(check);
  if (!finding || finding.closed) return null;
  const standing = standingOf(finding, check.roundId, untold.has(finding.id));
  return <ToldHeadline {...{ finding, standing }} />;
}
