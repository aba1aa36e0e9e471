import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { hideSite, type Site } from '../../../shared/sites/api.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useSession } from '../access/use-session.ts';
import { useChange, useSite } from '../api.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { FormDialog } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';

function setHidden({ id }: Site, hidden: boolean): Promise<unknown> {
  return call(hideSite, { params: { siteId: id }, body: { hidden } });
}

function HideDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const hide = useChange((site: Site) => setHidden(site, true));
  const site = useSite();
  return (
    <FormDialog
      title={t('site.hideSample')}
      submitLabel={t('site.hideSample')}
      change={hide}
      onSubmit={() => hide.mutate(site)}
      onClose={onClose}
    >
      <p>{t('site.hideEffect')}</p>
    </FormDialog>
  );
}

export function SampleNotice(): ReactNode {
  const t = useWords();
  return useSite().sample && <p className="sample-line">{t('menu.sample')}</p>;
}

export function HideSample(): ReactNode {
  const t = useWords();
  if (!useSite().sample) return null;
  return (
    <DialogButton
      label={t('site.hideSample')}
      icon={EyeOff}
      dialog={(close) => <HideDialog onClose={close} />}
    />
  );
}

export function ShowSamples(): ReactNode {
  const t = useWords();
  const hidden = useSession().data?.hiddenSites ?? [];
  const show = useChange((site: Site) => setHidden(site, false));
  return (
    <>
      {hidden.map((site) => (
        <Button
          key={site.id}
          icon={Eye}
          disabled={show.isPending}
          onClick={() => show.mutate(site)}
        >
          {t('site.showSample', { name: site.name })}
        </Button>
      ))}
      <Failure error={show.error} />
    </>
  );
}
