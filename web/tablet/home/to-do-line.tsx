import { ArrowLeftRight, Flag, type LucideIcon, MessageSquare, Package, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../../shared/answers/answer.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { type Finding, urgencyOf } from '../../../shared/findings/finding.ts';
import { isAtLeast, type Need } from '../../../shared/inbox/need.ts';
import { LinkButton } from '../../ui/button.tsx';
import { UrgencyBadges } from '../../ui/findings/badges.tsx';
import { useFindingSummary, useWordText } from '../../ui/findings/entry-text.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { shownFinding } from '../findings/shown-finding.ts';
import { viewFindings } from '../findings/view.ts';
import { placeOfConflict } from '../outbox/conflict-place.ts';
import { RETURNS } from '../shell/page.tsx';
import { useTaskNeeds } from '../tasks/needs.ts';
import { type Skips, WindowCard } from '../windows/window-card.tsx';
import { RoundTile } from './round-tile.tsx';
import type { ToDo } from './to-do.ts';

interface LineProps {
  href: string;
  icon: LucideIcon;
  title: string;
  tone?: 'warn' | 'alarm';
  children: ReactNode;
}

function Line({ href, icon, title, tone = 'warn', children }: LineProps): ReactNode {
  return (
    <li>
      <LinkButton {...{ href, icon }} state={RETURNS} className={`tile to-do ${tone}`}>
        <span className="stack tight grow">
          {title} {children}
        </span>
      </LinkButton>
    </li>
  );
}

function FindingLine({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const shown = shownFinding(mirror, t, finding);
  const summary = useFindingSummary()(shown);
  const untold = viewFindings(mirror).untold.has(finding.id);
  return (
    <Line href={`/findings/${finding.id}`} icon={Flag} title={shown.title} tone="alarm">
      {summary && <span className="muted">{summary}</span>}
      <span className="row to-do-facts">
        <UrgencyBadges {...urgencyOf(finding)} attention={undefined} />
        <span className="muted">{t(untold ? 'findings.untold' : 'home.unseen')}</span>
      </span>
    </Line>
  );
}

function ReplyLine({ finding, need }: { finding: Finding; need: Need }): ReactNode {
  const t = useWords();
  const wordText = useWordText();
  const { title } = shownFinding(useMirror(), t, finding);
  const { id, lastWord, closed, keptOpen } = finding;
  const said = need.reason === 'finding_done' ? closed : (lastWord ?? keptOpen);
  const tone = isAtLeast(need.urgency, 'high') ? 'alarm' : 'warn';
  return (
    <Line href={`/findings/${id}`} icon={MessageSquare} {...{ title, tone }}>
      <span className="muted">{t(`inbox.reason.${need.reason}`)}</span>
      {said && <span className="typed to-do-note">{wordText(said)}</span>}
    </Line>
  );
}

function TaskLine({ id }: { id: string }): ReactNode {
  const need = useTaskNeeds().find(({ href }) => href.endsWith(id));
  if (!need) return null;
  return (
    <Line href={need.href} icon={Package} title={need.title}>
      <span className="muted">{need.text}</span>
      {need.note && <span className="muted typed to-do-note">{need.note}</span>}
    </Line>
  );
}

function ConflictLine({ answer }: { answer: Answer }): ReactNode {
  const t = useWords();
  const { place } = placeOfConflict(useMirror(), t.language, answer) ?? {};
  const title = [t('inbox.reason.conflict'), place && checkName(place.check)];
  return (
    <Line href="/outbox" icon={Split} title={title.filter(Boolean).join(' · ')}>
      <span className="muted">{t('home.conflictHint')}</span>
    </Line>
  );
}

export function ToDoLine({ item, onSkip }: { item: ToDo } & Skips): ReactNode {
  const t = useWords();
  switch (item.kind) {
    case 'handover': {
      const title = t('handover.from', { name: item.subject.from.name });
      return (
        <Line href="/handover" icon={ArrowLeftRight} title={title}>
          <span className="muted">{t('home.readHandover')}</span>
        </Line>
      );
    }
    case 'finding':
      return <FindingLine finding={item.subject} />;
    case 'reply':
      return <ReplyLine finding={item.subject} need={item.need} />;
    case 'window':
      return <WindowCard window={item.subject} onSkip={onSkip} />;
    case 'round':
      return <RoundTile round={item.subject} />;
    case 'task':
      return <TaskLine id={item.subject.id} />;
    case 'conflict':
      return <ConflictLine answer={item.subject} />;
  }
}
