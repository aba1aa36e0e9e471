import { MINUTE_MS } from '../../../shared/time.ts';

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  // Safari reads the file only once its prompt has been answered.
  setTimeout(() => URL.revokeObjectURL(href), 5 * MINUTE_MS);
}

/**
 * Gets a file off the tablet: by the share sheet, since an installed iPad app may save no download,
 * or else as a download. The sheet opens only just after a tap, so a slow file needs another.
 */
export async function handOut(file: File): Promise<'done' | 'needs_tap'> {
  const files = [file];
  if (navigator.canShare?.({ files })) {
    if (navigator.userActivation?.isActive === false) return 'needs_tap';
    try {
      await navigator.share({ files });
      return 'done';
    } catch (error) {
      // The operator closed the sheet. Anything else is a refusal, such as Chrome's of JSON files.
      if (error instanceof DOMException && error.name === 'AbortError') return 'done';
    }
  }
  download(file);
  return 'done';
}
