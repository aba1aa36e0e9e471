import { useState } from 'react';
import type { Finding } from '../../../shared/findings/finding.ts';
import { useSelected } from '../context.ts';
import { viewFindings } from './view.ts';

/** Follows a finding that the server joins to another, and keeps one that leaves the tablet. */
export function useFinding(id: string): Finding | undefined {
  const [last, setLast] = useState<Finding>();
  const current = useSelected((mirror) => {
    const { named } = viewFindings(mirror);
    return named(id) ?? (last && named(last.id));
  });
  if (current && current !== last) setLast(current);
  return current ?? last;
}
