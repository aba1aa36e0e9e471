import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ItemOfKind } from '../../../shared/inbox/api.ts';
import { noticePath } from '../../../shared/notices/notice.ts';
import { useWords } from '../../ui/words.ts';
import { ReportDialog } from '../findings/report-dialog.tsx';
import { RejectedAt } from '../rejected/rejected-line.tsx';
import { DialogButton } from '../shell/dialogs.tsx';
import { Line } from './line.tsx';

export function NoticeRow({ item }: { item: ItemOfKind<'notice'> }): ReactNode {
  const t = useWords();
  const { title, place, byName, text, photos, kind, seq } = item.notice;
  if (kind === 'rejected' && seq !== undefined) {
    return (
      <Line {...{ item, title }} href={noticePath(item.notice)}>
        <RejectedAt seq={seq} />
      </Line>
    );
  }
  return (
    <Line
      {...{ item, title, photos }}
      href={noticePath(item.notice)}
      details={[place, byName]}
      quote={text}
      action={
        (kind === 'note' || kind === 'unread') && (
          <DialogButton
            label={t('findings.make')}
            icon={Flag}
            dialog={(close) => <ReportDialog notice={item.notice} onClose={close} />}
          />
        )
      }
    />
  );
}
