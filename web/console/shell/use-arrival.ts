import { useEffect } from 'react';
import { useLocation } from 'wouter';

/**
 * Starts each new page at its top, or at the element that the address names after "#". The browser
 * would look for that only once, before the page has its data.
 */
export function useArrival(): void {
  const [path] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
    const id = location.hash.slice(1);
    if (!id) return;
    const watcher = new MutationObserver(look);
    function look(): void {
      const named = document.getElementById(id);
      if (!named) return;
      watcher.disconnect();
      named.dataset.arrived = '';
      named.scrollIntoView({ block: 'center' });
    }
    watcher.observe(document.body, { childList: true, subtree: true });
    look();
    return () => watcher.disconnect();
  }, [path]);
}
