import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { Loaded } from './loaded.tsx';

const ITEMS_SHOWN = 4;

export interface AttentionItem {
  key: string;
  href: string;
  label: string;
  detail: string;
  badges?: ReactNode;
}

interface AttentionCardProps {
  title: string;
  /** The page that lists them all. */
  href: string;
  /** What it says when there is nothing. */
  quiet?: string;
  /** The most pressing first. */
  items: AttentionItem[] | undefined;
  /** There are more than were fetched. */
  more?: boolean;
  /** How many there are, where the server has counted more than it sent. */
  total?: number;
  error?: unknown;
}

/** One kind of thing that needs a supervisor, for the overview. */
export function AttentionCard(props: AttentionCardProps): ReactNode {
  const { title, href, quiet, items, more, total, error } = props;
  const t = useWords();
  const count = total ?? items?.length ?? 0;
  return (
    <section className="card stack" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        {count > 0 && (
          <Badge tone="warn" icon={TriangleAlert}>
            {more ? `${count}+` : count}
          </Badge>
        )}
      </div>
      <Loaded query={{ data: items, error }}>
        {(all) =>
          all.length === 0 ? (
            <p className="muted">{quiet}</p>
          ) : (
            <ul className="stack">
              {all.slice(0, ITEMS_SHOWN).map((item) => (
                <li key={item.key} className="stack tight">
                  <Link href={item.href}>{item.label}</Link>
                  <span className="muted small">{item.detail}</span>
                  {item.badges && <div className="row">{item.badges}</div>}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {count > ITEMS_SHOWN && <Link href={href}>{t('overview.seeAll')}</Link>}
    </section>
  );
}
