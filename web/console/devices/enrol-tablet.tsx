import { type ReactNode, useState } from 'react';
import { type Device, enrolLink } from '../../../shared/devices/api.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';

const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

interface EnrolTabletProps {
  code: string;
  expiresAtMs: number;
  devices: Device[];
  onNewCode(): void;
  onClose(): void;
}

export function EnrolTablet({
  code,
  expiresAtMs,
  devices,
  onNewCode,
  onClose,
}: EnrolTabletProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [before] = useState(devices);
  const newcomer = devices.find(({ id }) => !before.some((known) => known.id === id));
  const link = enrolLink(location.origin, code);
  return (
    <Dialog title={t('tablets.enrol')} onClose={onClose}>
      <p>{t('tablets.enrolSteps')}</p>
      <div className="row">
        <QrCode text={link} label={t('tablets.qr')} size={190} />
        <div className="stack tight grow">
          <span className="muted">{t('enrol.code')}</span>
          <strong className="enrol-code">{code}</strong>
          <span className="muted small">
            {t('tablets.expires', { time: dateTime(expiresAtMs) })}
          </span>
        </div>
      </div>
      <Input
        label={t('tablets.link')}
        value={link}
        readOnly
        onFocus={(event) => event.target.select()}
      />
      {LOOPBACK_HOSTS.includes(location.hostname) && (
        <Notice tone="warn">{t('tablets.loopback')}</Notice>
      )}
      <div role="status">
        {newcomer && <Notice>{t('tablets.enrolled', { name: newcomer.name })}</Notice>}
      </div>
      <div className="row spread">
        <a href="/connect" target="_blank" rel="noreferrer">
          {t('tablets.guide')}
        </a>
        <Button onClick={onNewCode}>{t('tablets.another')}</Button>
      </div>
    </Dialog>
  );
}
