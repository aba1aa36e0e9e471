import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listComingWindows } from '../../../shared/windows/api.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useWindowItem } from './use-window-item.tsx';

const SHOWN_ON_OVERVIEW = 4;

interface WindowsCardProps {
  title: string;
  windows: WindowView[];
  children?: ReactNode;
}

/** With no windows, it takes no room. */
export function WindowsCard({ title, windows, children }: WindowsCardProps): ReactNode {
  const itemOf = useWindowItem();
  if (windows.length === 0) return null;
  return (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      <ul className="stack">
        {windows.map(itemOf).map(({ key, href, label, detail, badges }) => (
          <li key={key} className="stack tight">
            <div className="row">
              <Link href={href}>{label}</Link>
              {badges}
            </div>
            <span className="muted small">{detail}</span>
          </li>
        ))}
      </ul>
      {children}
    </section>
  );
}

/** The tests that are coming, or open and not done. The Schedules page has `all` of them. */
export function ComingRounds({ all }: { all?: boolean }): ReactNode {
  const t = useWords();
  const windows = useApi(listComingWindows).data ?? [];
  const shown = all ? windows : windows.slice(0, SHOWN_ON_OVERVIEW);
  return (
    <WindowsCard title={t('window.coming')} windows={shown}>
      {windows.length > shown.length && <Link href="/schedules">{t('overview.seeAll')}</Link>}
    </WindowsCard>
  );
}
