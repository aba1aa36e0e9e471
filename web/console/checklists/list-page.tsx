import { Archive, FilePen, Plus, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { type Checklist, listChecklists, retireChecklist } from '../../../shared/checklists/api.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useAction, useApi, useMay, useSite } from '../api.ts';
import { UnreachedBadge } from '../schedules/unreached.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { draftsAt } from './drafts.ts';
import { useWords } from './words.ts';

const useStrings = defineStrings({
  en: {
    title: 'Checklists',
    new: 'New checklist',
    import: 'Import a sheet',
    empty: 'No checklists yet',
    first: 'Import the Excel or CSV sheet that your site uses now, or write a new checklist.',
    retired: 'Retired: no new rounds start',
    retire: 'Retire',
    bringBack: 'Bring back',
    draft: 'Unpublished draft',
    resume: 'Continue editing',
  },
  zh: {
    title: '检查表',
    new: '新建检查表',
    import: '导入表格',
    empty: '尚无检查表',
    first: '导入站点现用的 Excel 或 CSV 表格，或新建一张检查表。',
    retired: '已归档：不再开始新的巡检',
    retire: '归档',
    bringBack: '恢复使用',
    draft: '未发布的草稿',
    resume: '继续编辑',
  },
});

function Resume({ id }: { id: string }): ReactNode {
  const t = useStrings();
  return (
    <>
      <Badge tone="info" icon={FilePen}>
        {t('draft')}
      </Badge>
      <LinkButton href={`/checklists/${id}/edit`}>{t('resume')}</LinkButton>
    </>
  );
}

function List({ checklists }: { checklists: Checklist[] }): ReactNode {
  const t = useStrings();
  const words = useWords();
  const mayAct = useMay('supervisor');
  const retire = useAction(retireChecklist);
  const drafts = draftsAt(useSite().id);
  const unpublished = [...drafts].filter(
    ([id]) => mayAct && !checklists.some((checklist) => checklist.id === id),
  );
  if (checklists.length + unpublished.length === 0) {
    return <Empty title={t('empty')}>{mayAct && <p>{t('first')}</p>}</Empty>;
  }
  return (
    <>
      <Failure error={retire.error} />
      <ul className="stack">
        {unpublished.map(([id, { content }]) => (
          <li key={id} className="card row">
            <strong className="grow">{content.title || words('untitled')}</strong>
            <Resume id={id} />
          </li>
        ))}
        {checklists.map(({ id, title, latestVersion, checkCount, retired }) => (
          <li key={id} className="card row">
            <div className="stack tight grow">
              <strong>
                <Link href={`/checklists/${id}`}>{title}</Link>
              </strong>
              <span className="muted small">
                {words('version', { version: latestVersion })} ·{' '}
                {words('checks', { count: checkCount })}
              </span>
            </div>
            <UnreachedBadge checklistId={id} />
            {retired && <Badge icon={Archive}>{t('retired')}</Badge>}
            {mayAct && drafts.has(id) && <Resume id={id} />}
            {mayAct && (
              <Button
                disabled={retire.isPending}
                onClick={() =>
                  retire.mutate({ params: { checklistId: id }, body: { retired: !retired } })
                }
              >
                {t(retired ? 'bringBack' : 'retire')}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

export function ListPage(): ReactNode {
  const t = useStrings();
  const [, navigate] = useLocation();
  return (
    <>
      <Heading title={t('title')}>
        {useMay('supervisor') && (
          <>
            <Button icon={Plus} onClick={() => navigate(`/checklists/${crypto.randomUUID()}/edit`)}>
              {t('new')}
            </Button>
            <LinkButton look="primary" icon={Upload} href="/checklists/import">
              {t('import')}
            </LinkButton>
          </>
        )}
      </Heading>
      <Loaded query={useApi(listChecklists)}>{(all) => <List checklists={all} />}</Loaded>
    </>
  );
}
