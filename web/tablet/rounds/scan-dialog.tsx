import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { sectionOfTag } from '../../../shared/checklists/tag.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import type { NotSavedCause } from '../../view/recorder.ts';
import { useRecord } from '../context.ts';
import { NotSaved } from '../not-saved.tsx';
import { useRoundStrings } from './strings.ts';
import { useTabletBook, useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    aim: "Point the camera at the section's tag.",
    noCamera:
      'The camera could not be used. Allow it for this app, or find the section with Search.',
    notTag: "That code is not a section's tag.",
    elsewhere: 'That tag is for a section that is not in this round.',
  },
  zh: {
    aim: '请将摄像头对准分区标签。',
    noCamera: '无法使用摄像头。请允许本应用使用摄像头，或通过“搜索”查找分区。',
    notTag: '这个二维码不是分区标签。',
    elsewhere: '该标签对应的分区不在本次巡检中。',
  },
});

export function ScanDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useStrings();
  const record = useRecord();
  const { ref } = useTabletBook();
  const { checklist, goToSection } = useWalk();
  const video = useRef<HTMLVideoElement>(null);
  const [trouble, setTrouble] = useState<'noCamera' | 'notTag' | 'elsewhere'>();
  const [cause, setCause] = useState<NotSavedCause>();

  /** Tells whether the scan is over. */
  const onCodes = useEffectEvent(async (codes: string[]): Promise<boolean> => {
    const ids = codes.flatMap((code) => sectionOfTag(code) ?? []);
    const section = checklist.sections.find(({ id }) => ids.includes(id));
    if (!section) {
      setTrouble(ids.length > 0 ? 'elsewhere' : 'notTag');
      return false;
    }
    const result = await record([{ kind: 'scan', body: { round: ref, sectionId: section.id } }]);
    if (result.saved) onClose();
    else setCause(result.cause);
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
    <Dialog title={useRoundStrings()('scan')} onClose={onClose}>
      <video
        ref={video}
        className="viewfinder"
        hidden={trouble === 'noCamera'}
        autoPlay
        muted
        playsInline
      />
      <div role="status">{trouble ? <Notice tone="warn">{t(trouble)}</Notice> : t('aim')}</div>
      {cause && <NotSaved cause={cause} />}
    </Dialog>
  );
}
