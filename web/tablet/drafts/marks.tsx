import { PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import './drafts.css';

export function UnsavedBadge(): ReactNode {
  return (
    <Badge tone="warn" icon={PencilLine}>
      {useWords()('unsaved.notYet')}
    </Badge>
  );
}

/** Under a field. It always takes its room, so that the first key press moves nothing. */
export function NotSavedYet({ shown }: { shown: boolean }): ReactNode {
  return (
    <p className="not-saved-yet" data-shown={shown}>
      <UnsavedBadge />
    </p>
  );
}

function Colleague({ operatorId }: { operatorId: string }): ReactNode {
  const t = useWords();
  const name = useSelected((mirror) => mirror.row('operator', operatorId)?.name);
  return name && <Badge icon={PencilLine}>{t('unsaved.leftBy', { name })}</Badge>;
}

/** Says who else has a draft here, and never what is in it. */
export function LeftBy({ operatorIds }: { operatorIds: string[] }): ReactNode {
  return operatorIds.map((id) => <Colleague key={id} operatorId={id} />);
}
