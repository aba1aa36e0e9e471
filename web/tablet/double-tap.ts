import { useEffect, useState } from 'react';

/** A glove's second tap comes within this time. Nobody reads a check and answers it so soon. */
export const DOUBLE_TAP_MS = 600;

/** True for as long as a tap could still belong to the one that put this on the screen. */
export function useJustShown(): boolean {
  const [justShown, setJustShown] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setJustShown(false), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  return justShown;
}
