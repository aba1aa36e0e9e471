import { afterAll } from 'vitest';
import {
  type ChannelInput,
  type EmailTarget,
  USUAL_KINDS,
} from '../../../../shared/alerts/channel.ts';
import { MAIL_ACCOUNT } from './receivers.ts';

export function channelTo(
  target: ChannelInput['target'],
  more: Partial<ChannelInput> = {},
): ChannelInput {
  return { name: 'Supervisors', kinds: USUAL_KINDS, language: 'en', target, ...more };
}

export function emailTo(port: number, more: Partial<EmailTarget> = {}): EmailTarget {
  return {
    ...{ type: 'email', host: '127.0.0.1', port, security: 'none', ...MAIL_ACCOUNT },
    from: 'rounds@plant.example',
    recipients: ['shift@plant.example'],
    ...more,
  };
}

/** Call it at the top of a test file. What it is given is closed after the file's last test. */
export function closer() {
  const open: { close(): Promise<void> }[] = [];
  afterAll(() => Promise.all(open.map((each) => each.close())));
  return async <Server extends (typeof open)[number]>(starting: Promise<Server>) => {
    open.push(await starting);
    return starting;
  };
}
