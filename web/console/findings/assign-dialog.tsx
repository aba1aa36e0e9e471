import { useMutation } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { type MouseEvent, type ReactNode, useId, useState } from 'react';
import { listMailedOwners } from '../../../shared/alerts/api.ts';
import { getFinding, listOwners } from '../../../shared/findings/api.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { isSameName } from '../../../shared/names.ts';
import { tidied } from '../../../shared/text.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSession } from '../access/use-session.ts';
import { useApi, useSite } from '../api.ts';
import { useRequests } from '../requests.ts';
import { FieldGroup, FormDialog } from '../shell/form.tsx';
import { DueField } from './due-field.tsx';
import { type Plan, planning, unseenOwners } from './intents.ts';
import './findings.css';

/** So many fit a phone's screen beside "Me". The rest are suggested as a name is typed. */
const ONE_TAP_OWNERS = 7;
const READS_AT_ONCE = 6;

interface AssignDialogProps {
  findings: Finding[];
  onDone(): void;
  onClose(): void;
}

/** A tap on a name acknowledges the findings and gives them to that owner, with the date above. */
export function AssignDialog({ findings, onDone, onClose }: AssignDialogProps): ReactNode {
  const t = useWords();
  const listId = useId();
  const requests = useRequests();
  const me = useSession().data?.user.name;
  const owners = useApi(listOwners, undefined, { still: true });
  const { earlier = [], people = [] } = owners.data ?? {};
  const others = [...new Set([...earlier, ...people])].filter((name) => name !== me);
  // The dialog hides the page, so what arrives while it is open has not been seen.
  const [shown] = useState(findings);
  const only = shown.length === 1 ? shown[0] : undefined;
  const [due, setDue] = useState<string>();

  const [typed, setTyped] = useState('');
  const live = useApi(getFinding, { params: { findingId: only?.id ?? '' } }, { enabled: !!only });
  const owner = (live.data ?? only)?.assignee;

  const mailed = useApi(listMailedOwners, undefined, { still: true }).data;
  function howTold(name: string): string {
    if (!mailed || (me && isSameName(name, me))) return '';
    return t(
      mailed.some((each) => isSameName(each, name)) ? 'findings.willBeMailed' : 'findings.notTold',
    );
  }

  // The findings are read again first, as another supervisor may have assigned them a moment ago.
  const siteId = useSite().id;
  const assign = useMutation({
    async mutationFn({ assignee, seen = shown }: Pick<Plan, 'assignee'> & { seen?: Finding[] }) {
      const now = await pLimit(READS_AT_ONCE).map(shown, ({ id }) =>
        call(getFinding, { params: { siteId, findingId: id } }),
      );
      const unseen = unseenOwners(seen, now, assignee);
      if (unseen.length > 0) return { assignee, now, unseen };
      const plan = { assignee, due: due === '' ? null : due };
      await requests.mutateAsync(
        shown.flatMap((finding, at) =>
          planning({ ...finding, assignee: now[at]?.assignee, due: now[at]?.due }, plan),
        ),
      );
      onDone();
    },
  });
  const choosing = (assignee: string | null) => (event: MouseEvent<HTMLButtonElement>) => {
    if (event.currentTarget.form?.reportValidity()) assign.mutate({ assignee });
  };
  const title = only?.title ?? t('findings.assignMany', { count: shown.length });

  if (assign.data) {
    const { assignee, now, unseen } = assign.data;
    const names = t.list(unseen);
    return (
      <FormDialog
        key="replace"
        title={title}
        submitLabel={
          assignee
            ? t('findings.assignNamed', { name: assignee })
            : t('findings.unassignNamed', { name: names })
        }
        onSubmit={() => assign.mutate({ assignee, seen: now })}
        onClose={onClose}
      >
        <Notice tone="warn">{t('findings.assignedMeanwhile', { names })}</Notice>
      </FormDialog>
    );
  }

  const choice = (name: string, label: string, at: number): ReactNode => (
    <Button
      key={name}
      title={name}
      aria-label={label}
      aria-describedby={`${listId}-${at}`}
      disabled={assign.isPending}
      onClick={choosing(name)}
    >
      <span>{label}</span>
      <span id={`${listId}-${at}`} className="muted">
        {howTold(name)}
      </span>
    </Button>
  );
  const other = tidied(typed);
  return (
    <FormDialog
      title={title}
      change={assign}
      submitLabel={other ? t('findings.assignNamed', { name: other }) : t('findings.saveDateOnly')}
      onSubmit={() => assign.mutate({ assignee: other || undefined })}
      onClose={onClose}
    >
      {only && (
        <output>
          {owner ? t('findings.assignedTo', { name: owner }) : t('findings.noOwnerYet')}
        </output>
      )}
      <DueField due={due ?? only?.due ?? ''} onChange={setDue} />
      <FieldGroup legend={t('findings.tapToAssign')}>
        <div className="choices owners">
          {me && choice(me, t('findings.me'), -1)}
          {others.slice(0, ONE_TAP_OWNERS).map((name, at) => choice(name, name, at))}
        </div>
      </FieldGroup>
      <Input
        label={t('findings.otherOwner')}
        hint={other ? howTold(other) : undefined}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        list={listId}
        maxLength={100}
        autoComplete="off"
      />
      <datalist id={listId}>
        {others.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {(only ? owner : shown.some(({ assignee }) => assignee)) && (
        <Button look="quiet" disabled={assign.isPending} onClick={choosing(null)}>
          {only ? t('findings.unassignNamed', { name: owner ?? '' }) : t('findings.unassign')}
        </Button>
      )}
    </FormDialog>
  );
}
