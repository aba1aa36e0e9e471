import { PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useSelected } from '../context.ts';
import './drafts.css';

export const useMarkStrings = defineStrings({
  en: { yet: 'Not saved yet', leftBy: 'Left unsaved by {{name}}' },
  zh: { yet: '尚未保存', leftBy: '{{name}}有未保存的内容' },
});

export function UnsavedBadge(): ReactNode {
  return (
    <Badge tone="warn" icon={PencilLine}>
      {useMarkStrings()('yet')}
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
  const t = useMarkStrings();
  const name = useSelected((mirror) => mirror.row('operator', operatorId)?.name);
  return name && <Badge icon={PencilLine}>{t('leftBy', { name })}</Badge>;
}

/** Says who else has a draft here, and never what is in it. */
export function LeftBy({ operatorIds }: { operatorIds: string[] }): ReactNode {
  return operatorIds.map((id) => <Colleague key={id} operatorId={id} />);
}
