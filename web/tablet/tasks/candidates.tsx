import type { ReactNode } from 'react';
import type { Candidate } from '../../../shared/tasks/task.ts';
import { CandidateCard } from '../../ui/tasks/candidate-card.tsx';
import { candidatePhotos } from '../../view/photo-plan.ts';
import { useSelected } from '../context.ts';
import { FetchedPhoto } from '../findings/finding-photo.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';

/** One that was taken here, for a draft too, is never fetched. */
function CandidatePhoto(props: { sha256: string; alt: string }): ReactNode {
  const { sha256 } = props;
  const isFetched = useSelected(
    (mirror) => mirror.photoState(sha256) === undefined && candidatePhotos(mirror).includes(sha256),
  );
  return isFetched ? <FetchedPhoto {...props} /> : <Thumbnail {...props} />;
}

interface CandidatesProps {
  candidates: Candidate[];
  quantity?: number;
  actionsFor?(candidate: Candidate): ReactNode;
}

export function Candidates({ candidates, quantity, actionsFor }: CandidatesProps): ReactNode {
  if (candidates.length === 0) return null;
  return (
    <ul className="tiles candidates">
      {candidates.map((candidate) => (
        <CandidateCard
          key={candidate.key}
          {...{ candidate, quantity }}
          photo={(sha256, alt) => <CandidatePhoto {...{ sha256, alt }} />}
        >
          {actionsFor?.(candidate)}
        </CandidateCard>
      ))}
    </ul>
  );
}
