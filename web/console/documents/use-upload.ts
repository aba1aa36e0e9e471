import type { UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import { MAX_DOCUMENT_NAME } from '../../../shared/checklists/checklist.ts';
import { listDocuments, putDocumentFile } from '../../../shared/documents/api.ts';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import { DOCUMENT_LIMITS } from '../../../shared/documents/limits.ts';
import { finderOf } from '../../../shared/documents/names.ts';
import { type FileFault, readFile } from '../../../shared/documents/read-file.ts';
import { sha256 } from '../../../shared/hash.ts';
import { storable } from '../../../shared/text.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { call } from '../../api/call.ts';
import { openPages } from '../../ui/documents/open-pages.ts';
import { useWords } from '../../ui/words.ts';
import { useChange, useSite } from '../api.ts';
import { problemText } from '../shell/problem-text.ts';

/** The largest file, at 300 kbit/s. */
const TIMEOUT_MS = 10 * MINUTE_MS;

export const LIMITS_IN_WORDS = {
  megabytes: DOCUMENT_LIMITS.fileBytes / 1e6,
  megapixels: DOCUMENT_LIMITS.pixels / 1e6,
};

export interface Upload {
  file: File;
  title?: string;
  /** The document whose next revision it is. */
  replaces?: string;
}

interface Outcome {
  stored: PlantDocument[];
  /** A line for each file that was not stored. */
  refused: string[];
}

/** It is opened as a tablet would open it, so that a locked PDF is found out now and not at 02:00. */
async function faultOf(bytes: Uint8Array<ArrayBuffer>): Promise<FileFault | 'locked' | undefined> {
  const verdict = readFile(bytes);
  if ('fault' in verdict) return verdict.fault;
  return openPages(bytes, verdict.mediaType).then(
    (pages) => void pages.close(),
    ({ name }: Error) => {
      if (name === 'PasswordException') return 'locked';
      // Any other failure may be this browser's, or its link's.
      return ['InvalidPDFException', 'InvalidStateError'].includes(name) ? 'damaged' : undefined;
    },
  );
}

/** One file at a time. One that is refused holds up no other, and one that is there already is not sent. */
export function useUpload(): UseMutationResult<Outcome, Error, Upload[]> & { sending?: string } {
  const t = useWords();
  const siteId = useSite().id;
  const [sending, setSending] = useState<string>();

  async function send({ file, title, replaces }: Upload): Promise<PlantDocument | string> {
    if (file.size > DOCUMENT_LIMITS.fileBytes)
      return t('documents.fault.too_large', LIMITS_IN_WORDS);
    const body = new Uint8Array(await file.arrayBuffer());
    const fault = await faultOf(body);
    if (fault) return t(`documents.fault.${fault}`, LIMITS_IN_WORDS);

    const fileName = storable(file.name.slice(-MAX_DOCUMENT_NAME));
    const find = finderOf(await call(listDocuments, { params: { siteId } }));
    const known = replaces ? undefined : find(title ?? fileName);
    if (known && known.file.sha256 !== (await sha256(body.buffer)))
      return t('documents.taken', { title: known.title });
    if (known && !known.lost) return known;
    const params = { siteId, documentId: replaces ?? known?.id ?? crypto.randomUUID() };
    return call(putDocumentFile, {
      params,
      query: { fileName, title },
      body,
      timeoutMs: TIMEOUT_MS,
    });
  }

  const change = useChange(async (uploads: Upload[]) => {
    const outcome: Outcome = { stored: [], refused: [] };
    for (const [index, upload] of uploads.entries()) {
      const label = upload.file.name;
      setSending(t('documents.sending', { name: label, number: index + 1, total: uploads.length }));
      const result = await send(upload).catch((error) => problemText(t, error));
      if (typeof result === 'string')
        outcome.refused.push(t('common.labelled', { label, text: result }));
      else outcome.stored.push(result);
    }
    setSending(undefined);
    return outcome;
  });
  return { ...change, sending };
}
