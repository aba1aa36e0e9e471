import { UserRound } from 'lucide-react';
import { type MouseEvent, type ReactNode, useId, useState } from 'react';
import { listOwners } from '../../../shared/findings/api.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useSession } from '../access/use-session.ts';
import { useApi } from '../api.ts';
import { useRequests } from '../requests.ts';
import { FieldGroup, FormDialog } from '../shell/form.tsx';
import { DueField } from './due-field.tsx';
import { planning } from './intents.ts';
import './findings.css';

/** So many fit a phone's screen beside "Me". The rest are suggested as a name is typed. */
const ONE_TAP_OWNERS = 7;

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

  function assign(assignee: string | null | undefined): void {
    const plan = { assignee, due: due === '' ? null : due };
    const intents = shown.flatMap((finding) => planning(finding, plan));
    requests.mutate(intents, { onSuccess: onDone });
  }
  const choosing = (name: string | null) => (event: MouseEvent<HTMLButtonElement>) => {
    if (event.currentTarget.form?.reportValidity()) assign(name);
  };

  return (
    <FormDialog
      title={only?.title ?? t('findings.assignMany', { count: shown.length })}
      change={requests}
      onSubmit={(field) => assign(tidied(field('assignee')) || undefined)}
      onClose={onClose}
    >
      <DueField due={due ?? only?.due ?? ''} onChange={setDue} />
      <FieldGroup legend={t('findings.assignTo')}>
        <div className="choices owners">
          {me && (
            <Button icon={UserRound} disabled={requests.isPending} onClick={choosing(me)}>
              {t('findings.me')}
            </Button>
          )}
          {others.slice(0, ONE_TAP_OWNERS).map((name) => (
            <Button key={name} title={name} disabled={requests.isPending} onClick={choosing(name)}>
              <span>{name}</span>
            </Button>
          ))}
        </div>
      </FieldGroup>
      <Input
        label={t('findings.otherOwner')}
        name="assignee"
        list={listId}
        maxLength={100}
        autoComplete="off"
      />
      <datalist id={listId}>
        {others.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {shown.some(({ assignee }) => assignee) && (
        <Button look="quiet" disabled={requests.isPending} onClick={choosing(null)}>
          {only
            ? t('findings.unassignNamed', { name: only.assignee ?? '' })
            : t('findings.unassign')}
        </Button>
      )}
    </FormDialog>
  );
}
