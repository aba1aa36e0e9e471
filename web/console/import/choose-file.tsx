import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { MINUTE_MS } from '../../../shared/time.ts';
import { useWords } from '../../ui/words.ts';
import './import.css';

/** Long enough to wait in line behind other imports. */
export const READ_TIMEOUT_MS = 5 * MINUTE_MS;

interface ChooseFileProps {
  /** Of the file that has been chosen. */
  fileName: string | undefined;
  /** Shown until there is one. */
  prompt: string;
  onChoose(file: File | undefined): void;
  children?: ReactNode;
}

export function ChooseFile({ fileName, prompt, onChoose, children }: ChooseFileProps): ReactNode {
  const t = useWords();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file input inside does the same.
    <div
      className={fileName ? 'card row bottom' : 'card stack empty import-drop'}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        onChoose(event.dataTransfer.files[0]);
      }}
    >
      {fileName ? <strong className="grow import-file">{fileName}</strong> : <p>{prompt}</p>}
      {children}
      <label className={fileName ? 'button import-choose' : 'button primary import-choose'}>
        <Upload aria-hidden />
        {t(fileName ? 'import.another' : 'import.choose')}
        <input
          type="file"
          className="visually-hidden"
          onChange={({ target }) => {
            onChoose(target.files?.[0]);
            // So that the same file can be chosen again once it is mended.
            target.value = '';
          }}
        />
      </label>
    </div>
  );
}
