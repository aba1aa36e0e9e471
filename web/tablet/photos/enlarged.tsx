import { type ReactNode, useState } from 'react';
import { Dialog } from '../../ui/dialog.tsx';

interface EnlargedProps {
  url: string;
  name: string;
  onClose(): void;
}

/** The whole photo. A tap shows it at its own size, to read a nameplate without pinching. */
export default function Enlarged({ url, name, onClose }: EnlargedProps): ReactNode {
  const [zoomed, setZoomed] = useState(false);
  return (
    <Dialog wide title={name} onClose={onClose}>
      <div className="enlarged">
        <button type="button" aria-pressed={zoomed} onClick={() => setZoomed(!zoomed)}>
          <img src={url} alt={name} />
        </button>
      </div>
    </Dialog>
  );
}
