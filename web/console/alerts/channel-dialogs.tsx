import { type ReactNode, useState } from 'react';
import { addChannel, changeChannel, listChannels } from '../../../shared/alerts/api.ts';
import {
  type Channel,
  type ChannelInput,
  DEFAULT_ACKNOWLEDGE_MINUTES,
  MAX_ACKNOWLEDGE_MINUTES,
  MAX_ESCALATION_STEP,
  SHAPES,
} from '../../../shared/alerts/channel.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ActionButton, ActionDialog } from '../shell/dialogs.tsx';
import { type Fields, NameInput } from '../shell/form.tsx';
import { Options } from '../shell/options.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { ContentFields, contentFrom } from './content-fields.tsx';
import { EmailFields, type TargetType, targetFrom, WebhookFields } from './target-fields.tsx';

function inputFrom(field: Fields, all: FormData, type: TargetType): ChannelInput {
  return {
    ...contentFrom(field, all),
    name: field('name').trim(),
    acknowledgeMinutes: Number(field('acknowledgeMinutes')),
    escalationStep: Number(field('escalationStep')) || undefined,
    target: targetFrom(type, field),
  };
}

function EscalationFields({ current }: { current?: Channel }): ReactNode {
  const t = useWords();
  return (
    <div className="field-pair">
      <Input
        label={t('trail.field.acknowledgeMinutes')}
        hint={t('channels.minutesHint')}
        name="acknowledgeMinutes"
        type="number"
        min={1}
        max={MAX_ACKNOWLEDGE_MINUTES}
        defaultValue={current?.acknowledgeMinutes ?? DEFAULT_ACKNOWLEDGE_MINUTES}
        required
      />
      <Input
        label={t('trail.field.escalationStep')}
        hint={t('channels.stepHint')}
        name="escalationStep"
        type="number"
        min={1}
        max={MAX_ESCALATION_STEP}
        defaultValue={current?.escalationStep}
        placeholder={current ? undefined : t('channels.lastStep')}
      />
    </div>
  );
}

export function AddChannel({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const [type, setType] = useState<TargetType>('email');
  const known = [...(useApi(listChannels).data ?? [])]
    .sort((a, b) => (b.lastSentAtMs ?? 0) - (a.lastSentAtMs ?? 0))
    .map(({ target }) => target)
    .find((target) => target.type === 'email');
  // As it was when the dialog opened, so that no field changes under the typist.
  const [server] = useState(known && { ...known, recipients: [] });
  const showSecret = ({ signingSecret }: { signingSecret: string | null }): ReactNode => (
    <SecretDialog
      title={t('channels.signingSecret')}
      lead={t('channels.copySecret')}
      secret={signingSecret}
      onClose={onClose}
    />
  );
  return (
    <ActionDialog
      title={t('channels.add')}
      endpoint={addChannel}
      inputOf={(field, all) => ({ body: inputFrom(field, all, type) })}
      // A chat service has no use for the secret.
      after={type === 'plain' ? showSecret : undefined}
      onClose={onClose}
    >
      <div className="field-pair">
        <NameInput label={t('term.name')} />
        <Select
          label={t('channels.sendBy')}
          value={type}
          onChange={(event) => setType(event.target.value as TargetType)}
        >
          <Options of={['email', ...SHAPES]} text={(each) => t(`channels.type.${each}`)} />
        </Select>
      </div>
      {type === 'email' ? <EmailFields current={server} /> : <WebhookFields shape={type} />}
      <ContentFields type={type} />
      <EscalationFields />
    </ActionDialog>
  );
}

export function EditChannel({ channel }: { channel: Channel }): ReactNode {
  const t = useWords();
  const { id: channelId, name, target } = channel;
  if (target.type === 'subscription') return null;
  return (
    <ActionButton
      label={t('common.edit')}
      subject={name}
      submitLabel={t('common.save')}
      endpoint={changeChannel}
      inputOf={(field, all) => ({
        params: { channelId },
        body: inputFrom(field, all, target.type),
      })}
    >
      <NameInput label={t('term.name')} current={name} />
      {target.type === 'email' ? (
        <EmailFields current={target} />
      ) : (
        <WebhookFields shape={target.type} origin={target.origin} />
      )}
      <ContentFields type={target.type} current={channel} />
      <EscalationFields current={channel} />
    </ActionButton>
  );
}
