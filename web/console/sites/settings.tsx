import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { createSite, DEFAULT_IDLE_MINUTES, updateSite } from '../../../shared/sites/api.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useSite } from '../api.ts';
import { type Fields, Form, FormDialog } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { SiteFields } from './site-fields.tsx';

function nameAndZone(field: Fields): { name: string; timeZone: string } {
  return { name: field('siteName').trim(), timeZone: field('timeZone') };
}

function AddSite({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const action = useAction(createSite);
  const [, navigate] = useLocation();
  const submit = (field: Fields): void =>
    action.mutate(
      { body: nameAndZone(field) },
      { onSuccess: ({ id }) => navigate(`~/console/sites/${id}`) },
    );
  return (
    <FormDialog
      title={t('site.add')}
      submitLabel={t('site.create')}
      change={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t('site.addLead')}</p>
      <SiteFields />
    </FormDialog>
  );
}

export function Settings(): ReactNode {
  const t = useWords();
  const site = useSite();
  const action = useAction(updateSite);
  const [adding, setAdding] = useState(false);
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
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('site.add')}
        </Button>
      </Heading>
      <div className="card stack form-card" onInput={() => action.isSuccess && action.reset()}>
        <Form submitLabel={t('common.save')} change={action} onSubmit={save}>
          <SiteFields site={site} />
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
      {adding && <AddSite onClose={() => setAdding(false)} />}
    </>
  );
}
