import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { RETURNS } from '../shell/page.tsx';
import { viewFindings } from './view.ts';

/** Nothing, if the tablet no longer carries the finding. */
export function FindingLink({ id, label }: { id: string; label?: string }): ReactNode {
  const t = useWords();
  const finding = useSelected(viewFindings).named(id);
  if (!finding) return null;
  return (
    <div className="row">
      <LinkButton icon={Flag} href={`/findings/${finding.id}`} state={RETURNS}>
        {label ?? t('findings.openFinding')}
      </LinkButton>
    </div>
  );
}
