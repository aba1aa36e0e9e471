import type { ReactNode } from 'react';
import type { Candidate } from '../../../shared/tasks/task.ts';
import { useWords } from '../words.ts';
import './tasks.css';

interface CandidateCardProps {
  candidate: Candidate;
  /** Once it is authorised. */
  quantity?: number;
  photo(sha256: string, caption: string, number: number): ReactNode;
  children?: ReactNode;
}

export function CandidateCard({
  candidate,
  quantity,
  photo,
  children,
}: CandidateCardProps): ReactNode {
  const t = useWords();
  return (
    <li className="card stack">
      <h3>{candidate.title}</h3>
      <dl className="candidate-facts">
        <dt>{t('tasks.candidate.sku')}</dt>
        <dd>{candidate.sku}</dd>
        <dt>{t('tasks.candidate.price')}</dt>
        <dd>{candidate.price}</dd>
        {quantity && (
          <>
            <dt>{t('tasks.quantity')}</dt>
            <dd>
              <strong>{quantity}</strong>
            </dd>
          </>
        )}
      </dl>
      <div className="candidate-photos">
        {(['partPhoto', 'labelPhoto'] as const).map((name, index) => (
          <div key={name} className="stack tight">
            <span className="muted small">{t(`tasks.photo.${name}`)}</span>
            {photo(candidate[name], t(`tasks.photo.${name}`), index + 1)}
          </div>
        ))}
      </div>
      {children}
    </li>
  );
}
