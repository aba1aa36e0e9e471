import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { equipmentOfTag, idOnTag, tidyTag } from '../../../shared/tags/tag.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { useWords } from '../../ui/words.ts';
import { useRuntime } from '../context.ts';
import { viewEquipment } from '../equipment/view.ts';
import { signingIn } from '../session/language.ts';
import { type Saved, useSaving } from '../use-saving.tsx';
import { isNfcAllowed, watchNfc } from './nfc.ts';
import { Scanned } from './scanned.tsx';
import { isWriting, useWedge } from './use-wedge.ts';
import { Viewfinder } from './viewfinder.tsx';

/** NFC listens while the camera does and, once the browser has allowed it, at all times. */
function useNfc(asked: boolean, onCodes: (codes: string[]) => void): boolean {
  const [listening, setListening] = useState(false);
  const onRead = useEffectEvent(onCodes);
  useEffect(() => {
    const stop = new AbortController();
    async function listen(): Promise<void> {
      if (asked || (await isNfcAllowed())) setListening(await watchNfc(onRead, stop.signal));
    }
    listen();
    return () => stop.abort();
  }, [asked]);
  return listening;
}

export interface ScannerProps {
  /** The operator has asked for the camera. A wedge scanner needs no asking. */
  open: boolean;
  onOpen(): void;
  onClose(): void;
  /** Goes to what the tag names. Undefined if this screen cannot. */
  follow(tag: string, register: Register): Promise<Saved> | undefined;
  /** What an unknown tag is most likely on. */
  atHand?(register: Register): Equipment | undefined;
  /** Whether a wedge's unknown code is a reading, and no tag. */
  isReading?(text: string): boolean;
  /** Other things to do with an unknown code. */
  otherUses?(tag: string, close: () => void): ReactNode;
}

/** Takes tags from the camera, a wedge scanner, NFC and the keyboard. */
export function Scanner(props: ScannerProps): ReactNode {
  const { open, onOpen, onClose, follow, atHand, isReading, otherUses } = props;
  const t = useWords();
  const { mirror } = useRuntime();
  const { notSaved, attempt } = useSaving();
  /** The last tag, if it led nowhere. `count` tells one scan of it from the next. */
  const [stuck, setStuck] = useState<{ tag: string; count: number }>();
  const following = useRef(false);
  const register = (): Register => viewEquipment(mirror.current());
  const isKnown = (tag: string): boolean => equipmentOfTag(register(), tag) !== undefined;

  function close(): void {
    setStuck(undefined);
    onClose();
  }

  /** A label, or a camera's frame, may have several codes. */
  async function onCodes(codes: string[]): Promise<void> {
    const tags = codes.map(tidyTag).filter(Boolean);
    // Behind a PIN pad, nobody knows whose scan it is.
    if (signingIn.get() || following.current) return;
    for (const tag of tags) {
      const going = follow(tag, register());
      if (!going) continue;
      following.current = true;
      const { saved } = await attempt(going);
      following.current = false;
      setStuck(undefined);
      if (saved) onClose();
      else onOpen();
      return;
    }
    const tag = tags.find(isKnown) ?? tags[0];
    if (tag) setStuck((last) => ({ tag, count: (last?.count ?? 0) + 1 }));
  }

  useWedge({
    // A PIN pad has its own rule.
    isTag: (text) =>
      !signingIn.get() &&
      (isKnown(tidyTag(text)) ||
        idOnTag(text) !== undefined ||
        !(isWriting() || isReading?.(text))),
    onTag: (text) => onCodes([text]),
  });
  const hasNfc = useNfc(open, onCodes);

  function scanAgain(): void {
    setStuck(undefined);
    onOpen();
  }

  if (!open && !stuck) return null;
  return (
    <Dialog title={t('round.scan')} onClose={close}>
      {notSaved}
      {stuck ? (
        <Scanned
          key={stuck.count}
          tag={stuck.tag}
          atHand={atHand?.(register())}
          onGo={() => onCodes([stuck.tag])}
          onAgain={scanAgain}
        >
          {otherUses?.(stuck.tag, close)}
        </Scanned>
      ) : (
        <Viewfinder hasNfc={hasNfc} onCodes={onCodes} />
      )}
    </Dialog>
  );
}
