import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { MAX_SEARCH_LENGTH } from '../../../shared/logbook/api.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import './search.css';

/** "/" is also a character, and a dialog keeps the keyboard to itself. */
function isShortcut({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const isBusy = target instanceof Element && target.closest('input, textarea, select, dialog');
  return key === '/' && !ctrlKey && !metaKey && !isBusy;
}

/** A phone's bar has room only for a button, and shows the box on the search page. */
export function SearchBox(): ReactNode {
  const t = useWords();
  const [path, navigate] = useLocation();
  const [query] = useSearchParams();
  const isOpen = path === '/search';
  const asked = (isOpen && query.get('q')) || '';
  const [typed, setTyped] = useState(asked);
  const box = useRef<HTMLInputElement>(null);

  useEffect(() => {
    setTyped(asked);
    if (isOpen && !asked) box.current?.focus();
  }, [isOpen, asked]);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (!isShortcut(event)) return;
      event.preventDefault();
      if (!box.current?.offsetParent) navigate('/search');
      box.current?.focus();
      box.current?.select();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [navigate]);

  return (
    <>
      <LinkButton
        href="/search"
        look="quiet"
        icon={Search}
        className="phone-only"
        aria-label={t('siteSearch.label')}
      />
      <search className={isOpen ? 'search-box' : 'search-box wide-only'}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            // Puts a phone's keyboard away.
            box.current?.blur();
            navigate(`/search?${new URLSearchParams({ q: typed.trim() })}`);
          }}
        >
          <Search aria-hidden />
          <input
            ref={box}
            type="search"
            enterKeyHint="search"
            aria-label={t('siteSearch.label')}
            aria-keyshortcuts="/"
            placeholder={t('common.search')}
            maxLength={MAX_SEARCH_LENGTH}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          {!typed && (
            <kbd className="wide-only" aria-hidden>
              /
            </kbd>
          )}
        </form>
      </search>
    </>
  );
}
