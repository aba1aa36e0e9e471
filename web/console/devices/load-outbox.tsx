import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useChange, useSite } from '../api.ts';
import { NeedsCard } from '../restores/needs-card.tsx';
import { Form } from '../shell/form.tsx';
import { loadOutboxFile, MAX_FILE_MB, readOutboxFile, type Tally } from './outbox-file.ts';

function Result({ name, tally }: { name: string; tally: Tally }): ReactNode {
  const t = useWords();
  const line = (what: keyof Tally, href?: string): ReactNode => {
    const text = t(`loadOutbox.tally.${what}`, { total: tally[what] });
    return <li>{href ? <Link href={href}>{text}</Link> : text}</li>;
  };
  const { conflict, rejected, waiting, unreadable, photos, badPhotos } = tally;
  return (
    <Notice tone={conflict + rejected + waiting + unreadable + badPhotos > 0 ? 'warn' : 'info'}>
      <strong>{t('loadOutbox.loaded', { name })}</strong>
      <ul>
        {line('accepted')}
        {conflict > 0 && line('conflict', '/conflicts')}
        {rejected > 0 && line('rejected', '/rejected')}
        {waiting > 0 && line('waiting')}
        {unreadable > 0 && line('unreadable')}
        {photos > 0 && line('photos')}
        {badPhotos > 0 && line('badPhotos')}
      </ul>
    </Notice>
  );
}

export function LoadOutbox({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const site = useSite();
  const [progress, setProgress] = useState<number>();
  const load = useChange(async (file: Blob) => {
    setProgress(undefined);
    const outbox = await readOutboxFile(file);
    if (typeof outbox === 'string') return outbox;
    const tally = await loadOutboxFile(site.id, outbox, (done, total) => setProgress(done / total));
    return { name: outbox.tablet.name, tally };
  });
  return (
    <Dialog title={t('loadOutbox.title')} onClose={onClose}>
      <p>{t('loadOutbox.lead')}</p>
      <Form
        submitLabel={t('loadOutbox.load')}
        change={load}
        onSubmit={(_, all) => load.mutate(all.get('file') as File)}
      >
        <Input label={t('loadOutbox.file')} name="file" type="file" required data-autofocus />
      </Form>
      {load.isPending && (
        <progress
          className="load-progress"
          aria-label={t('loadOutbox.progress')}
          value={progress}
        />
      )}
      {typeof load.data === 'string' && (
        <Notice tone="alarm">{t(`loadOutbox.fault.${load.data}`, { limit: MAX_FILE_MB })}</Notice>
      )}
      <div role="status">{typeof load.data === 'object' && <Result {...load.data} />}</div>
      {typeof load.data === 'object' && load.data.tally.waiting > 0 && (
        <>
          <NeedsCard />
          <Button onClick={() => load.mutate(load.variables as Blob)}>
            {t('loadOutbox.again')}
          </Button>
        </>
      )}
    </Dialog>
  );
}
