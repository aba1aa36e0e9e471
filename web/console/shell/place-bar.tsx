import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { Link } from 'wouter';
import { listTasks } from '../../../shared/tasks/api.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AllowedPages, type ConsolePage, PLACES } from './places.ts';

function Tabs({ open }: { open: ConsolePage }): ReactNode {
  const t = useWords();
  const all = useContext(AllowedPages).filter(({ place, tab }) => tab && place === open.place);
  const enabled = all.some(({ needs }) => needs === 'tasks');
  const tasks = useApi(listTasks, { query: { show: 'all', limit: 1 } }, { enabled }).data?.items;
  const shown = all.filter((page) => !page.needs || page === open || tasks?.length);
  if (shown.length < 2) return null;
  return (
    <nav className="tabs screen-only" aria-label={t('menu.tabs')}>
      {shown.map(({ path, tab }) => (
        <Link key={path} href={path} aria-current={path === open.path ? 'page' : undefined}>
          {tab && t(tab)}
        </Link>
      ))}
    </nav>
  );
}

/** Leads to the list that the page belongs to, or else to its place. */
function WayUp({ open }: { open: ConsolePage }): ReactNode {
  const t = useWords();
  const list = useContext(AllowedPages)
    .map(({ path, tab, entry }) => ({ path, label: tab ?? entry?.label }))
    .find(({ path, label }) => label && open.path.startsWith(`${path}/`));
  const up = list ?? PLACES.find(({ id }) => id === open.place);
  if (!up?.label || up.path === open.path) return null;
  return (
    <Link
      href={up.path}
      className="way-up screen-only"
      aria-label={t('menu.backTo', { page: t(up.label) })}
    >
      <ChevronLeft aria-hidden />
      {t(up.label)}
    </Link>
  );
}

/** Above a page: the tabs of its place if it is one of them, and otherwise the way up. */
export function PlaceBar({ open }: { open: ConsolePage }): ReactNode {
  return open.tab ? <Tabs open={open} /> : <WayUp open={open} />;
}
