import { type ReactNode, useContext } from 'react';
import { Link } from 'wouter';
import { useWords } from '../../ui/words.ts';
import { Heading } from './heading.tsx';
import { AllowedPages } from './places.ts';

export default function SetUpPage(): ReactNode {
  const t = useWords();
  const pages = useContext(AllowedPages).filter(({ place }) => place === 'setUp');
  return (
    <>
      <Heading title={t('menu.setUp')} />
      <ul className="tiles doors">
        {pages.map(
          ({ path, entry }) =>
            entry && (
              <li key={path} className="card">
                <entry.icon aria-hidden />
                <div className="stack tight">
                  <Link href={path}>{t(entry.label)}</Link>
                  {entry.about && <span className="muted small">{t(entry.about)}</span>}
                </div>
              </li>
            ),
        )}
      </ul>
    </>
  );
}
