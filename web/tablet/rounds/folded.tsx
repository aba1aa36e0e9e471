import { ChevronDown, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import './dialogs.css';

/** Screens on which a few items fit above a form, or beside it. */
const ROOMY = '(min-height: 70em), (min-width: 56em) and (min-height: 40em)';

/** A warning, and what it is about. On a small screen that shows only once the warning is tapped. */
export function Folded({ warning, children }: { warning: string; children: ReactNode }): ReactNode {
  const [startsOpen] = useState(() => matchMedia(ROOMY).matches);
  return (
    <details className="folded-places" open={startsOpen}>
      <summary className="notice warn">
        <TriangleAlert aria-hidden />
        <span className="grow">{warning}</span>
        <ChevronDown aria-hidden />
      </summary>
      {children}
    </details>
  );
}
