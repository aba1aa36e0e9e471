import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Link } from '../../store/database.ts';
import { PHOTOS_PER_FILE, readAllWork } from '../../store/outbox-file.ts';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected } from '../context.ts';
import { SaveFile } from './save-file.tsx';

/** For a server that has lost this tablet's work, and that the tablet cannot be enrolled at (R5). */
export function SaveAll({ link: { siteId, deviceId, name } }: { link: Link }): ReactNode {
  const t = useWords();
  const { store } = useRuntime();
  const photos = useSelected(
    (mirror) => mirror.photos().filter((photo) => photo.siteId === siteId).length,
  );
  const parts = Math.max(1, Math.ceil(photos / PHOTOS_PER_FILE));
  return (
    <details className="card request">
      <summary>
        <span className="grow">{t('outbox.serverLost')}</span>
        <ChevronDown aria-hidden />
      </summary>
      <div className="stack save-all">
        <p>{t('outbox.serverLostHint')}</p>
        {Array.from({ length: parts }, (_, part) => (
          <SaveFile
            key={part}
            label={
              parts > 1 ? t('outbox.savePart', { part: part + 1, parts }) : t('outbox.saveAll')
            }
            kind={`all work ${part + 1} of ${parts}`}
            read={() => readAllWork(store, { siteId, tablet: { id: deviceId, name } }, part)}
          />
        ))}
      </div>
    </details>
  );
}
