import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Intent } from '../../../shared/protocol/request.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay, useSite } from '../api.ts';
import { useRequests } from '../requests.ts';
import { DialogButton, RequestDialog } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import type { SiteItem } from './use-inbox.ts';

function see(noticeId: string): Intent {
  return { kind: 'notice.see', body: { noticeId } };
}

export function SeeButton({ noticeId, title }: { noticeId: string; title: string }): ReactNode {
  const t = useWords();
  const { mutate, isPending, error } = useRequests();
  return (
    <>
      <Button
        icon={Eye}
        aria-label={t('common.labelled', { label: t('inbox.see'), text: title })}
        disabled={isPending}
        onClick={() => mutate([see(noticeId)])}
      >
        {t('inbox.see')}
      </Button>
      <Failure error={error} />
    </>
  );
}

function SeeAllDialog({ ids, onClose }: { ids: string[]; onClose(): void }): ReactNode {
  const t = useWords();
  // What arrives while this is open has not been seen.
  const [shown] = useState(ids);
  return (
    <RequestDialog
      title={t('inbox.seeAll', { count: shown.length })}
      submitLabel={t('inbox.see')}
      intentsOf={() => shown.map(see)}
      onClose={onClose}
    >
      <p>{t('inbox.seeAllLead', { name: useSite().name })}</p>
    </RequestDialog>
  );
}

/** It is below the list, and takes only the open site's items that are on the page. */
export function SeeAll({ items }: { items: SiteItem[] }): ReactNode {
  const t = useWords();
  const open = useSite();
  const ids = items.flatMap(({ site, item }) => (site.id === open.id && item.noticeId) || []);
  if (!useMay('supervisor') || ids.length < 2) return null;
  return (
    <DialogButton
      label={t('inbox.seeAll', { count: ids.length })}
      dialog={(close) => <SeeAllDialog ids={ids} onClose={close} />}
    />
  );
}
