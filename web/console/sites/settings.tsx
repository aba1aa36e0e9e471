import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { createSite, DEFAULT_IDLE_MINUTES, updateSite } from '../../../shared/sites/api.ts';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSession } from '../access/use-session.ts';
import { useAction, useSite } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { type Fields, Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { HideSample, ShowSamples } from './sample.tsx';
import { SiteFields } from './site-fields.tsx';

function nameAndZone(field: Fields): { name: string; timeZone: string } {
  return { name: field('siteName').trim(), timeZone: field('timeZone') };
}

function AddSite(): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const sites = useSession().data?.sites;
  return (
    <ActionButton
      label={t('site.add')}
      icon={Plus}
      submitLabel={t('site.create')}
      endpoint={createSite}
      inputOf={(field) => ({ body: nameAndZone(field) })}
      onDone={({ id }) => navigate(`~/console/sites/${id}`)}
    >
      <p>{t('site.addLead')}</p>
      <SiteFields others={sites} />
    </ActionButton>
  );
}

export function SiteSettings(): ReactNode {
  const t = useWords();
  const site = useSite();
  const others = useSession().data?.sites.filter(({ id }) => id !== site.id);
  const action = useAction(updateSite);
  const save = (field: Fields): void =>
    action.mutate({
      body: {
        ...nameAndZone(field),
        callNumber: field('callNumber').trim() || undefined,
        idleMinutes: Number(field('idleMinutes')),
      },
    });
  return (
    <>
      <Heading title={t('site.settings')}>
        <HideSample />
        <ShowSamples />
        <AddSite />
      </Heading>
      <div className="card stack form-card" onInput={() => action.isSuccess && action.reset()}>
        <Form change={action} onSubmit={save}>
          <SiteFields site={site} others={others} />
          <Input
            label={t('site.callNumber')}
            hint={t('site.callNumberHint')}
            name="callNumber"
            type="tel"
            maxLength={60}
            defaultValue={site.callNumber}
          />
          <Input
            label={t('site.idle')}
            hint={t('site.idleHint')}
            name="idleMinutes"
            type="number"
            min={1}
            max={720}
            required
            defaultValue={site.idleMinutes ?? DEFAULT_IDLE_MINUTES}
          />
        </Form>
        <div role="status">{action.isSuccess && <Notice>{t('site.saved')}</Notice>}</div>
      </div>
    </>
  );
}
