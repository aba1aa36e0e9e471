import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { sectionOfTag } from '../../../shared/checklists/tag.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import { useSaving } from '../use-saving.tsx';
import { useController, useTabletAnswers } from './round-context.ts';

export function ScanDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const record = useRecord();
  const { ref } = useTabletAnswers();
  const { checklist, goToSection } = useController();
  const video = useRef<HTMLVideoElement>(null);
  const [trouble, setTrouble] = useState<'noCamera' | 'notTag' | 'elsewhere'>();
  const { notSaved, attempt } = useSaving();

  /** Tells whether the scan is over. */
  const onCodes = useEffectEvent(async (codes: string[]): Promise<boolean> => {
    const ids = codes.flatMap((code) => sectionOfTag(code) ?? []);
    const section = checklist.sections.find(({ id }) => ids.includes(id));
    if (!section) {
      setTrouble(ids.length > 0 ? 'elsewhere' : 'notTag');
      return false;
    }
    const body = { round: ref, sectionId: section.id };
    if ((await attempt(record([{ kind: 'scan', body }]))).saved) onClose();
    goToSection(section);
    return true;
  });

  useEffect(() => {
    const stop = new AbortController();
    async function scan(): Promise<void> {
      const { watchCamera } = await import('./qr-reader.ts');
      if (!video.current) return;
      for await (const codes of watchCamera(video.current, stop.signal))
        if (await onCodes(codes)) return;
    }
    scan().catch(() => setTrouble('noCamera'));
    return () => stop.abort();
  }, []);

  return (
    <Dialog title={t('round.scan')} onClose={onClose}>
      <video
        ref={video}
        className="viewfinder"
        hidden={trouble === 'noCamera'}
        autoPlay
        muted
        playsInline
      />
      <div role="status">
        {trouble ? <Notice tone="warn">{t(`scan.trouble.${trouble}`)}</Notice> : t('scan.aim')}
      </div>
      {notSaved}
    </Dialog>
  );
}
