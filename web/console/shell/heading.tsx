import { Ellipsis } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';

interface HeadingProps {
  title: string;
  lead?: ReactNode;
  /** The page's actions. If several are not primary, a phone folds those behind one button. */
  children?: ReactNode;
  /** The actions are what the page is for, so none is folded. */
  neverFolds?: boolean;
}

export function Heading({ title, lead, neverFolds, children }: HeadingProps): ReactNode {
  const t = useWords();
  const [isUnfolded, setUnfolded] = useState(false);
  useEffect(() => {
    document.title = `${title} · ShiftCheck`;
  }, [title]);
  return (
    <div className="row spread page-heading">
      <div className="stack tight">
        <h1>{title}</h1>
        {lead && <div className="muted">{lead}</div>}
      </div>
      {children && (
        <div className="row page-actions screen-only">
          {!neverFolds && (
            <Button
              className="unfold-actions"
              icon={Ellipsis}
              aria-label={t('common.moreActions')}
              aria-expanded={isUnfolded}
              onClick={() => setUnfolded(!isUnfolded)}
            />
          )}
          {children}
        </div>
      )}
    </div>
  );
}
