import { type ReactNode, Suspense } from 'react';
import { useSelected } from '../context.ts';
import { onDemand } from '../deferred.tsx';
import type { CheckDocumentsProps } from './check-documents.tsx';

const CheckDocuments = onDemand(() => import('./check-documents.tsx'));

/** A site with no documents loads none of their script. */
export function Documents(props: CheckDocumentsProps): ReactNode {
  const { check, section } = props.place;
  const hasAny = useSelected((mirror) => mirror.rows('document').length > 0);
  if (!hasAny && !check.documents && !section.documents) return null;
  return (
    <Suspense>
      <CheckDocuments {...props} />
    </Suspense>
  );
}
