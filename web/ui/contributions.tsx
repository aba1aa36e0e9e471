import { ListChecks } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { type Contribution, deedOf } from '../../shared/answers/contributions.ts';
import { Badge } from './notice.tsx';
import { StampLine } from './stamp-line.tsx';
import { useWords } from './words.ts';

interface ContributionsProps {
  contributions: Contribution[];
  /** Each side has its own way to reach a photo. Without one, notes and photos are shown elsewhere. */
  Photo?: ComponentType<{ sha256: string; number: number }>;
}

/** Each part of an answer under its own author and time (A1). */
export function Contributions({ contributions, Photo }: ContributionsProps): ReactNode {
  const t = useWords();
  const allPhotos = contributions.flatMap(({ photos }) => photos);
  return contributions.map((contribution) => {
    const { credit, role, note, photos } = contribution;
    const deed = deedOf(contribution);
    return (
      <div key={credit.requestId} className="stack tight">
        <div>
          {deed !== 'answered' && <span className="muted small">{t(`credit.deed.${deed}`)} </span>}
          <StampLine stamp={credit} />
        </div>
        {credit.bulk && role === 'answered' && <Badge icon={ListChecks}>{t('mark.bulk')}</Badge>}
        {Photo && note && <p className="typed">{note}</p>}
        {credit.reason && (
          <p className="typed small">{t('credit.reason', { reason: credit.reason })}</p>
        )}
        {Photo && photos.length > 0 && (
          <div className="row">
            {photos.map((sha256) => (
              <Photo key={sha256} sha256={sha256} number={allPhotos.indexOf(sha256) + 1} />
            ))}
          </div>
        )}
      </div>
    );
  });
}
