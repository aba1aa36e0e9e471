import type { ReactNode } from 'react';
import { isInUse } from '../../../shared/documents/document.ts';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { useHeld } from './use-held.ts';

/** So that an operator can see, while there is still signal, whether they have all come. */
export default function HeldSummary(): ReactNode {
  const t = useWords();
  const held = useHeld();
  const documents = useSelected((mirror) => mirror.rows('document')).filter(isInUse);
  const here = documents.filter(({ file }) => held?.get(file.sha256) === file.bytes).length;
  return (
    <span className="muted">
      {held ? t('documents.held', { here, total: documents.length }) : t('common.loading')}
    </span>
  );
}
