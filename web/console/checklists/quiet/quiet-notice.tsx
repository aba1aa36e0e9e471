import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { DialogButton } from '../../shell/dialogs.tsx';
import { QuietList } from './quiet-list.tsx';
import type { Doubts } from './rows.ts';
import type { Mending } from './use-mending.ts';

interface QuietNoticeProps {
  mending: Mending;
  doubts?: Doubts;
  /** By default the list ends with "Done". */
  doneLabel?: string;
  onDone?(): void;
  /** However the list was left. */
  onClosed?(): void;
  /** More buttons. */
  children?: ReactNode;
}

/** How many checks can never raise a finding, and for a supervisor the way to their list. */
export function QuietNotice(props: QuietNoticeProps): ReactNode {
  const { mending, doubts, doneLabel, onDone, onClosed, children } = props;
  const t = useWords();
  const { rows } = mending;
  if (rows.length === 0) return null;
  const mended = rows.filter((row) => row.mended).length;
  const wrong = rows.filter((row) => row.fault).length;
  const left = rows.length - mended;

  function list(close: () => void): ReactNode {
    const leave = (): void => {
      close();
      onClosed?.();
    };
    const finish = (): void => {
      leave();
      onDone?.();
    };
    const label = doneLabel ?? t('quiet.done');
    return <QuietList {...{ mending, doubts }} doneLabel={label} onDone={finish} onClose={leave} />;
  }

  return (
    <Notice tone={wrong > 0 ? 'warn' : 'info'}>
      <div className="row">
        <span className="quiet-count">
          {left > 0 && `${t('quiet.count', { count: left })} `}
          {mended > 0 && `${t('quiet.unpublished', { count: mended })} `}
          {wrong > 0 && t('quiet.wrong', { count: wrong })}
        </span>
        <DialogButton icon={ListChecks} label={t('quiet.open')} dialog={list} />
        {children}
      </div>
    </Notice>
  );
}
