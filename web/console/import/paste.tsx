import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useWords } from '../../ui/words.ts';

/** The clipboard's HTML keeps the merged cells of a table from Excel or Word, and its text does not. */
function pastedText(clipboard: DataTransfer): string {
  const html = clipboard.getData('text/html');
  return /<table[\s>]/i.test(html) ? html : clipboard.getData('text/plain');
}

/** A place to paste a table. While it is on the page, Ctrl+V does the same from anywhere but a text box. */
export function PasteBox({ onPaste }: { onPaste(file: File): void }): ReactNode {
  const t = useWords();
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const { target, clipboardData } = event;
    const isTyping = target instanceof Element && target.closest('input, textarea, dialog');
    if (!clipboardData || (isTyping && !target.matches('.import-paste, [type="file"]'))) return;
    const text = pastedText(clipboardData);
    // Excel adds a picture of the cells, so a file counts only where there is no text.
    const file = text.trim() ? new File([text], t('import.pasted')) : clipboardData.files[0];
    event.preventDefault();
    if (file) onPaste(file);
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => paste(event);
    document.addEventListener('paste', listener);
    return () => document.removeEventListener('paste', listener);
  }, []);
  return (
    <input
      className="import-paste"
      aria-label={t('import.paste')}
      placeholder={t('import.paste')}
      value=""
      onChange={() => undefined}
    />
  );
}
