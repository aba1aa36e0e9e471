import { ChevronDown, ChevronRight } from 'lucide-react';
import { type CSSProperties, memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { entryLabel } from '../../../shared/register/faults.ts';
import type { TreeNode } from '../../../shared/register/tree.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { pathText } from './use-tree.ts';

interface TreeRowProps {
  node: TreeNode;
  /** It was found by a search, so its places are written out and not drawn. */
  isFlat: boolean;
  isOpen: boolean;
  /** Left out for a viewer. */
  isChosen?: boolean;
  onOpen(id: string): void;
  onChoose(id: string): void;
}

export const TreeRow = memo(function TreeRow(props: TreeRowProps): ReactNode {
  const { node, isFlat, isOpen, isChosen, onOpen, onChoose } = props;
  const { entry, places, inside } = node;
  const t = useWords();
  const name = entryLabel(entry);
  const counts = [
    inside > 0 && t('register.insideCount', { count: inside }),
    entry.points > 0 && t('register.pointCount', { count: entry.points }),
  ];
  return (
    <li className="tree-row" style={{ '--depth': isFlat ? 0 : places.length } as CSSProperties}>
      {isChosen !== undefined && (
        <label className="tick screen-only">
          <input
            type="checkbox"
            aria-label={name}
            checked={isChosen}
            onChange={() => onChoose(entry.id)}
          />
        </label>
      )}
      <span className="tree-toggle">
        {!isFlat && inside > 0 && (
          <Button
            look="quiet"
            icon={isOpen ? ChevronDown : ChevronRight}
            aria-label={t('register.insideOf', { name })}
            aria-expanded={isOpen}
            onClick={() => onOpen(entry.id)}
          />
        )}
      </span>
      <div className="tree-cells">
        <div>
          <Link href={`/equipment/${entry.id}`}>{entry.name}</Link>
          {places.length > 0 && (
            <div className={isFlat ? 'muted small' : 'visually-hidden'}>{pathText(places)}</div>
          )}
        </div>
        <span className="code">{entry.code}</span>
        <span className="small">{entry.type}</span>
        <span className="muted small">{counts.filter(Boolean).join(' · ')}</span>
      </div>
    </li>
  );
});
