import { Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { isNamedByChecks } from '../../../shared/tags/tag.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror, useRecord } from '../context.ts';
import { AskFirst } from '../drafts/ask-first.tsx';
import { Part } from '../equipment/part.tsx';
import { viewEquipment } from '../equipment/view.ts';
import { useSaving } from '../use-saving.tsx';
import { detachIntent } from './intents.ts';

/** The tags on a machine and on what was merged into it. A wrong one can be taken off. */
export function TagList({ equipment }: { equipment: Equipment }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const record = useRecord();
  const { notSaved, attempt } = useSaving();
  const register = viewEquipment(mirror);
  const tags = register.entries
    .filter(({ id }) => register.get(id) === equipment)
    .flatMap((entry) => (entry.tags ?? []).map((tag) => ({ tag, entry })));
  if (tags.length === 0) return null;
  return (
    <Part title={t('machine.tags')}>
      {notSaved}
      <ul className="stack">
        {tags.map(({ tag, entry }) => (
          <li key={tag} className="card row">
            <span className="typed grow">{tag}</span>
            {!isNamedByChecks(register, equipment.id, tag) && (
              <AskFirst
                icon={Unlink}
                label={t('common.remove')}
                question={t('scan.removeAsk')}
                onConfirm={() => attempt(record([detachIntent(mirror, tag, entry)]))}
              />
            )}
          </li>
        ))}
      </ul>
    </Part>
  );
}
