import { type ReactNode, useState } from 'react';
import { type ListedEntry, MAX_MERGED_AT_ONCE } from '../../../shared/register/api.ts';
import { Button } from '../../ui/button.tsx';
import { Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { EditDialog, RemoveDialog } from './entry-dialogs.tsx';
import { MergeDialog } from './merge-dialog.tsx';

interface ChosenBarProps {
  /** Ticks outlast a search, so that entries with different names can be merged. */
  chosen: ListedEntry[];
  listedIds: string[];
  onChange(ids: Set<string>): void;
}

export function ChosenBar({ chosen, listedIds, onChange }: ChosenBarProps): ReactNode {
  const t = useWords();
  const [doing, setDoing] = useState<'type' | 'parentId' | 'merge' | 'remove'>();
  const ids = new Set(chosen.map(({ id }) => id));
  const clear = (): void => onChange(new Set());
  const dialog = {
    entries: chosen,
    onClose: () => setDoing(undefined),
    onDone() {
      setDoing(undefined);
      clear();
    },
  };
  const count = chosen.length;
  return (
    <>
      <div className="row spread pinned register-bar screen-only">
        <Tick
          label={t('common.selectAll', { total: listedIds.length })}
          checked={listedIds.length > 0 && listedIds.every((id) => ids.has(id))}
          onChange={({ target }) =>
            target.checked ? onChange(new Set([...ids, ...listedIds])) : clear()
          }
        />
        <div className="row row-actions">
          <Button look="quiet" disabled={count === 0} onClick={clear}>
            {t('register.clear', { count })}
          </Button>
          <Button disabled={count === 0} onClick={() => setDoing('type')}>
            {t('register.setType')}
          </Button>
          <Button disabled={count === 0} onClick={() => setDoing('parentId')}>
            {t('register.move')}
          </Button>
          <Button
            disabled={count < 2 || count > MAX_MERGED_AT_ONCE}
            onClick={() => setDoing('merge')}
          >
            {t('register.merge')}
          </Button>
          <Button disabled={count === 0} onClick={() => setDoing('remove')}>
            {t('common.remove')}
          </Button>
        </div>
      </div>
      {(doing === 'type' || doing === 'parentId') && <EditDialog only={doing} {...dialog} />}
      {doing === 'merge' && <MergeDialog {...dialog} />}
      {doing === 'remove' && <RemoveDialog {...dialog} />}
    </>
  );
}
