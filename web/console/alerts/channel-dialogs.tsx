import { type ReactNode, useState } from 'react';
import { addChannel, changeChannel } from '../../../shared/alerts/api.ts';
import {
  CHANNEL_KINDS,
  type Channel,
  type ChannelInput,
  type ChannelKind,
  kindsTold,
  SHAPES,
  takesCritical,
  USUAL_KINDS,
} from '../../../shared/alerts/channel.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { Select, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { ActionButton, ActionDialog } from '../shell/dialogs.tsx';
import { FieldGroup, type Fields, NameInput } from '../shell/form.tsx';
import { LanguageOptions, Options } from '../shell/options.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { EmailFields, type TargetType, targetFrom, WebhookFields } from './target-fields.tsx';

function inputFrom(field: Fields, all: FormData, type: TargetType): ChannelInput {
  return {
    name: field('name').trim(),
    kinds: all.getAll('kinds') as ChannelKind[],
    language: field('language') as Language,
    target: targetFrom(type, field),
  };
}

function ContentFields({ type, current }: { type: TargetType; current?: Channel }): ReactNode {
  const t = useWords();
  // The box starts as things are, so that unticking findings does not silence critical answers.
  const [kinds, setKinds] = useState<readonly ChannelKind[]>(
    current ? kindsTold(current.kinds) : USUAL_KINDS,
  );
  const toggle = (kind: ChannelKind): void =>
    setKinds(kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind]);
  return (
    <>
      <FieldGroup legend={t('channels.kinds')}>
        <div className="row">
          {CHANNEL_KINDS.filter((kind) => kind !== 'finding.sent' || type === 'plain').map(
            (kind) => (
              <Tick
                key={kind}
                ref={(box) => box?.setCustomValidity(kinds.length > 0 ? '' : t('channels.noKinds'))}
                label={t(`channels.kind.${kind}`)}
                name="kinds"
                value={kind}
                checked={kinds.includes(kind)}
                onChange={() => toggle(kind)}
              />
            ),
          )}
        </div>
        {!kinds.includes('answer.critical') && takesCritical(kinds) && (
          <p className="muted">{t('channels.criticalWithFindings')}</p>
        )}
      </FieldGroup>
      <Select
        label={t('channels.language')}
        name="language"
        defaultValue={current?.language ?? t.language}
      >
        <LanguageOptions />
      </Select>
    </>
  );
}

export function AddChannel({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const [type, setType] = useState<TargetType>('email');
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
      {type === 'email' ? <EmailFields /> : <WebhookFields shape={type} />}
      <ContentFields type={type} />
    </ActionDialog>
  );
}

export function EditChannel({ channel }: { channel: Channel }): ReactNode {
  const t = useWords();
  const { id: channelId, name, target } = channel;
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
    </ActionButton>
  );
}
