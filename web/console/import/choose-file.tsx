import { Upload } from 'lucide-react';
import type { DOMAttributes, ReactNode } from 'react';
import { MINUTE_MS } from '../../../shared/time.ts';
import { useWords } from '../../ui/words.ts';
import './import.css';

/** Long enough to wait in line behind other imports. */
export const READ_TIMEOUT_MS = 5 * MINUTE_MS;

type OnChoose = (file: File | undefined) => void;

export function takesDrops(onChoose: OnChoose): DOMAttributes<HTMLElement> {
  return {
    onDragOver: (event) => event.preventDefault(),
    onDrop(event) {
      event.preventDefault();
      onChoose(event.dataTransfer.files[0]);
    },
  };
}

export function ChooseButton(props: { isAnother: boolean; onChoose: OnChoose }): ReactNode {
  const { isAnother, onChoose } = props;
  const t = useWords();
  return (
    <label className={isAnother ? 'button import-choose' : 'button primary import-choose'}>
      <Upload aria-hidden />
      {t(isAnother ? 'import.another' : 'import.choose')}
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
  );
}

interface ChooseFileProps {
  /** Of the file that has been chosen. */
  fileName?: string;
  /** Shown until there is one. */
  prompt: string;
  onChoose: OnChoose;
  children?: ReactNode;
}

export function ChooseFile({ fileName, prompt, onChoose, children }: ChooseFileProps): ReactNode {
  return (
    <div
      className={fileName ? 'card row bottom' : 'card stack empty import-drop'}
      {...takesDrops(onChoose)}
    >
      {fileName ? <strong className="grow import-file">{fileName}</strong> : <p>{prompt}</p>}
      <ChooseButton isAnother={Boolean(fileName)} onChoose={onChoose} />
      {children}
    </div>
  );
}
