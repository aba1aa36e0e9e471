import { useMutation } from '@tanstack/react-query';
import { Download as DownloadIcon } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Endpoint } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { exportRound } from '../../../shared/records/api.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useLanguage, useWords } from '../../ui/words.ts';
import { type Input, useWithSite } from '../api.ts';
import { problemText } from '../shell/problem-text.ts';
import { saveFile } from '../shell/save-file.ts';

/** Saves the file only once all of it has come. */
async function save(response: Response, onProgress: (bytes: number) => void): Promise<void> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      bytes += piece.length;
      onProgress(bytes);
      stream.enqueue(piece);
    },
  });
  const { body, headers } = response;
  saveFile(
    await new Response(body?.pipeThrough(counter), { headers }).blob(),
    decodeURIComponent(headers.get('Content-Disposition')?.split("''")[1] ?? ''),
  );
}

function DownloadFailure({ error, tooLarge }: { error: Error; tooLarge?: string }): ReactNode {
  const t = useWords();
  function text(): string {
    if (!(error instanceof Problem)) return t('records.cutShort');
    if (error.code === 'too_many_attempts') return t('records.busy');
    return error.code === 'too_large' ? (tooLarge ?? t('records.tooLarge')) : problemText(t, error);
  }
  return <Notice tone="alarm">{text()}</Notice>;
}

type DownloadProps<E extends Endpoint> = Input<E> & {
  endpoint: E;
  /** What to do about a file that would be too large, if a shorter period is not it. */
  tooLarge?: string;
  children: string;
};

/** Fetches a file, showing how far it has got. It goes on if its page is left. */
export function Download<E extends Endpoint & { response: string }>({
  endpoint,
  params,
  query,
  tooLarge,
  children,
}: DownloadProps<E>): ReactNode {
  const t = useWords();
  const input = useWithSite()<E>({ params, query });
  const stop = useRef<AbortController>(undefined);
  const [megabytes, setMegabytes] = useState<string>();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(signal: AbortSignal) {
      setMegabytes(undefined);
      // In place of the usual time limit, which a large file would pass.
      const patiently = (path: string, init: RequestInit): Promise<Response> =>
        fetch(path, { ...init, signal });
      const response = (await call(endpoint, { ...input, fetch: patiently })) as Response;
      await save(response, (bytes) =>
        setMegabytes((bytes / 1e6).toLocaleString(t.language, { maximumFractionDigits: 1 })),
      );
    },
  });

  function start(): void {
    if (isPending) return;
    stop.current = new AbortController();
    mutate(stop.current.signal);
  }

  return (
    <div className="row screen-only">
      <Button icon={DownloadIcon} aria-disabled={isPending} onClick={start}>
        {children}
      </Button>
      {isPending && (
        <>
          <progress aria-label={children} />
          <span className="muted">
            {megabytes ? t('records.received', { megabytes }) : t('records.preparing')}
          </span>
          <Button look="quiet" onClick={() => stop.current?.abort()}>
            {t('common.cancel')}
          </Button>
        </>
      )}
      {error && !stop.current?.signal.aborted && <DownloadFailure {...{ error, tooLarge }} />}
    </div>
  );
}

export function DownloadRound({ roundId }: { roundId: string }): ReactNode {
  return (
    <Download endpoint={exportRound} params={{ roundId }} query={{ lang: useLanguage() }}>
      {useWords()('records.downloadPdf')}
    </Download>
  );
}
