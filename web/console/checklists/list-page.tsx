import { Archive, FilePen, Plus, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { type Checklist, listChecklists } from '../../../shared/checklists/api.ts';
import { toldApart } from '../../../shared/names.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay, useSite } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { UnreachedBadge } from '../windows/unreached.tsx';
import { draftsAt } from './drafts.ts';
import { RetireButton } from './retire-button.tsx';

function Resume({ id }: { id: string }): ReactNode {
  const t = useWords();
  return (
    <>
      <Badge tone="info" icon={FilePen}>
        {t('checklists.draft')}
      </Badge>
      <LinkButton href={`/checklists/${id}/edit`}>{t('checklists.resume')}</LinkButton>
    </>
  );
}

function List({ checklists }: { checklists: Checklist[] }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const drafts = draftsAt(useSite().id);
  const unpublished = [...drafts].filter(
    ([id]) => mayAct && !checklists.some((checklist) => checklist.id === id),
  );
  if (checklists.length + unpublished.length === 0) {
    return <Empty title={t('checklists.empty')}>{mayAct && <p>{t('checklists.first')}</p>}</Empty>;
  }
  return (
    <ul className="stack">
      {unpublished.map(([id, { content }]) => (
        <li key={id} className="card row">
          <strong className="grow">{content.title || t('checklist.untitled')}</strong>
          <Resume id={id} />
        </li>
      ))}
      {toldApart(checklists, 'title').map(({ id, title, latestVersion, checkCount, retired }) => (
        <li key={id} className="card row">
          <div className="stack tight grow">
            <strong>
              <Link href={`/checklists/${id}`}>{title}</Link>
            </strong>
            <span className="muted small">
              {t('term.versionNumber', { version: latestVersion })} ·{' '}
              {t('count.checks', { count: checkCount })}
            </span>
          </div>
          <UnreachedBadge checklistId={id} />
          {retired && <Badge icon={Archive}>{t('checklists.retired')}</Badge>}
          {mayAct && drafts.has(id) && <Resume id={id} />}
          {mayAct && <RetireButton {...{ id, title, retired }} />}
        </li>
      ))}
    </ul>
  );
}

export default function ListPage(): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  return (
    <>
      <Heading title={t('term.checklists')}>
        {useMay('supervisor') && (
          <>
            <Button icon={Plus} onClick={() => navigate(`/checklists/${crypto.randomUUID()}/edit`)}>
              {t('checklists.new')}
            </Button>
            <LinkButton look="primary" icon={Upload} href="/checklists/import">
              {t('checklists.import')}
            </LinkButton>
          </>
        )}
      </Heading>
      <Loaded query={useApi(listChecklists)}>{(all) => <List checklists={all} />}</Loaded>
    </>
  );
}
