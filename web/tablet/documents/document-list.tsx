import { CloudDownload, FileClock, FileImage, FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { keyOfListing, type Listing } from '../../../shared/documents/library.ts';
import type { Held } from '../../store/documents.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { useHeld } from './use-held.ts';

export const OpenDocument = deferred(() => import('./open-document.tsx'));

function Tile(props: { listing: Listing; held?: Held; onOpen(): void }): ReactNode {
  const { listing, held, onOpen } = props;
  const t = useWords();
  const { file, lost, revision = 0 } = listing.document ?? {};
  const isHere = file && (!held || held.get(file.sha256) === file.bytes);
  const [icon, state] = isHere
    ? [
        file.mediaType === 'application/pdf' ? FileText : FileImage,
        t('documents.revision', { revision }),
      ]
    : !file || lost
      ? [FileClock, t('documents.waiting')]
      : [CloudDownload, t('documents.notHere')];
  return (
    <Button icon={icon} className="tile" onClick={onOpen}>
      <span className="stack tight">
        <span className="typed">{listing.title}</span>
        <span className="muted">{state}</span>
      </span>
    </Button>
  );
}

/** Each says whether it is on this tablet, and opens over the screen. */
export function DocumentList({ listings }: { listings: Listing[] }): ReactNode {
  const held = useHeld();
  const [openKey, setOpenKey] = useState<string>();
  const open = listings.find((listing) => keyOfListing(listing) === openKey);
  return (
    <>
      {listings.map((listing) => (
        <Tile
          key={keyOfListing(listing)}
          {...{ listing, held }}
          onOpen={() => setOpenKey(keyOfListing(listing))}
        />
      ))}
      {open && <OpenDocument listing={open} onClose={() => setOpenKey(undefined)} />}
    </>
  );
}
