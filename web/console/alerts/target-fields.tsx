import { type ReactNode, useState } from 'react';
import {
  type Channel,
  type ChannelInput,
  mailbox,
  SECURITIES,
  type Security,
  type Shape,
} from '../../../shared/alerts/channel.ts';
import { Input, Select, TextArea } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FILLED, type Fields } from '../shell/form.tsx';
import { Options } from '../shell/options.tsx';

type ShownTarget = Channel['target'];
type EmailTarget = Extract<ShownTarget, { type: 'email' }>;
export type TargetType = ChannelInput['target']['type'];

const USUAL_PORTS: Record<Security, string> = { starttls: '587', tls: '465', none: '25' };

/** Also as a mail program copies them: `Li Wei <li@plant.example>; …`. */
function addressesIn(list: string): string[] {
  return list
    .replace(/(?:"[^"]*"|[^,;，；、\n<>@"])*<([^<>]*)>/g, ' $1 ')
    .split(/[\s,;，；、]+/)
    .filter(Boolean);
}

export function targetFrom(type: TargetType, field: Fields): ChannelInput['target'] {
  const optional = (name: string): string | undefined => field(name).trim() || undefined;
  if (type !== 'email') return { type, url: optional('url'), botSecret: optional('botSecret') };
  return {
    type,
    host: field('host').trim(),
    port: Number(field('port')),
    security: field('security') as Security,
    user: optional('user'),
    password: field('password') || undefined,
    from: field('from'),
    recipients: addressesIn(field('recipients')),
  };
}

export function EmailFields({ current }: { current?: EmailTarget }): ReactNode {
  const t = useWords();
  const [port, setPort] = useState(String(current?.port ?? USUAL_PORTS.starttls));
  const followSecurity = (security: Security): void => {
    if (Object.values(USUAL_PORTS).includes(port)) setPort(USUAL_PORTS[security]);
  };
  const checkRecipients = (box: HTMLTextAreaElement): void => {
    const text = addressesIn(box.value).find((address) => !mailbox.safeParse(address).success);
    box.setCustomValidity(text ? t('channels.notAnAddress', { text }) : '');
  };
  return (
    <>
      <div className="field-pair">
        <Input label={t('channels.host')} name="host" defaultValue={current?.host} {...FILLED} />
        <Input
          label={t('channels.sender')}
          name="from"
          type="email"
          defaultValue={current?.from}
          required
        />
        <Select
          label={t('channels.securityLabel')}
          name="security"
          defaultValue={current?.security}
          onChange={(event) => followSecurity(event.target.value as Security)}
        >
          <Options of={SECURITIES} text={(security) => t(`channels.security.${security}`)} />
        </Select>
        <Input
          label={t('channels.port')}
          name="port"
          type="number"
          min={1}
          max={65_535}
          required
          value={port}
          onChange={(event) => setPort(event.target.value)}
        />
        <Input
          label={t('channels.user')}
          hint={t('channels.userHint')}
          name="user"
          defaultValue={current?.user}
          autoComplete="off"
        />
        <Input
          label={t('term.password')}
          hint={current?.user && t('channels.keepPassword')}
          name="password"
          type="password"
          autoComplete="new-password"
        />
      </div>
      <TextArea
        label={t('channels.recipients')}
        hint={t('channels.recipientsHint')}
        name="recipients"
        defaultValue={current?.recipients.join('\n')}
        maxLength={5000}
        required
        onChange={(event) => checkRecipients(event.target)}
      />
    </>
  );
}

export function WebhookFields({ shape, origin }: { shape: Shape; origin?: string }): ReactNode {
  const t = useWords();
  return (
    <>
      <Input
        label={t('channels.url')}
        hint={origin ? t('channels.keepUrl', { origin }) : t(`channels.typeHint.${shape}`)}
        name="url"
        type="url"
        required={!origin}
        autoComplete="off"
      />
      {(shape === 'dingtalk' || shape === 'feishu') && (
        <Input
          label={t('channels.botSecret')}
          hint={t('channels.botSecretHint')}
          name="botSecret"
          type="password"
          autoComplete="new-password"
        />
      )}
    </>
  );
}
