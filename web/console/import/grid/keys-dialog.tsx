import type { ReactNode } from 'react';
import { Dialog } from '../../../ui/dialog.tsx';
import { useWords } from '../../../ui/words.ts';
import { OFFER_KEY } from './offers.tsx';
import type { Bar } from './role-bar.tsx';
import { NEW_TABLE_KEY } from './table-bar.tsx';

export function KeysDialog({ bars, onClose }: { bars: Bar[]; onClose(): void }): ReactNode {
  const t = useWords();
  const lists: [string, (string | undefined)[][]][] = [
    ...bars.map(({ common }, at): (typeof lists)[number] => [
      t(at === 0 ? 'import.side.rows' : 'import.side.columns'),
      common.map(({ key, name }) => [key, name]),
    ]),
    [
      t('common.actions'),
      [
        [NEW_TABLE_KEY, t('import.newTable')],
        [OFFER_KEY, t('import.keys.same')],
        ['Ctrl+Z', t('editor.undo')],
        ['Ctrl+Y', t('editor.redo')],
      ],
    ],
  ];
  return (
    <Dialog wide title={t('import.keys.title')} onClose={onClose}>
      <p>{t('import.keys.mouse')}</p>
      <p>{t('import.keys.keyboard')}</p>
      <div className="tiles">
        {lists.map(([title, keys]) => (
          <section key={title} className="stack tight">
            <h3>{title}</h3>
            {keys.map(([key, name]) => (
              <p key={key}>
                <kbd>{key}</kbd> {name}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
