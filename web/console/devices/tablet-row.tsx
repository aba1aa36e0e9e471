import { Archive, Ban, Clock, CloudUpload, Hourglass, RefreshCw, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Device, revokeDevice, updateDevice } from '../../../shared/devices/api.ts';
import { isSilent } from '../../../shared/devices/silence.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { Badge } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { NameInput } from '../shell/form.tsx';
import { RowActions } from '../shell/table.tsx';

function LastNews({ lastHeardAtMs, unsent, clockOffsetMs }: Device): ReactNode {
  const t = useWords();
  const { span } = useTimeText();
  const offMs = Math.abs(clockOffsetMs);
  const quiet = (word: 'nothing' | 'right'): ReactNode => (
    <span className="muted">
      {t(lastHeardAtMs === null ? 'tablets.cell.unknown' : `tablets.cell.${word}`)}
    </span>
  );
  return (
    <>
      <td>
        {unsent === 0 ? (
          quiet('nothing')
        ) : (
          <Badge tone="warn" icon={CloudUpload}>
            {t('tablets.unsentCount', { count: unsent })}
          </Badge>
        )}
      </td>
      <td>
        {offMs < MINUTE_MS ? (
          quiet('right')
        ) : (
          <Badge tone="warn" icon={Clock}>
            {t(clockOffsetMs > 0 ? 'tablets.fast' : 'tablets.slow', { span: span(offMs) })}
          </Badge>
        )}
      </td>
    </>
  );
}

function Edits({ id: deviceId, name, parked }: Device): ReactNode {
  const t = useWords();
  const params = { deviceId };
  const parking = parked ? 'unpark' : 'park';
  return (
    <>
      <ActionButton
        label={t('tablets.edit.rename')}
        subject={name}
        endpoint={updateDevice}
        inputOf={(field) => ({ params, body: { name: field('name').trim(), parked } })}
      >
        <NameInput label={t('term.name')} current={name} />
      </ActionButton>
      <ActionButton
        label={t(`tablets.edit.${parking}`)}
        subject={name}
        endpoint={updateDevice}
        inputOf={() => ({ params, body: { name, parked: !parked } })}
      >
        <p>{t(`tablets.effect.${parking}`)}</p>
      </ActionButton>
      <ActionButton
        label={t('tablets.edit.revoke')}
        look="danger"
        subject={name}
        danger
        endpoint={revokeDevice}
        inputOf={() => ({ params })}
      >
        <p>{t('tablets.effect.revoke')}</p>
      </ActionButton>
    </>
  );
}

export function TabletRow({ device }: { device: Device }): ReactNode {
  const t = useWords();
  const { relative, dateTime } = useTimeText();
  const nowMs = useNow();
  const { name, parked, lastHeardAtMs } = device;
  const revoked = device.revokedAtMs !== null;
  return (
    <tr>
      <th scope="row">
        <div>{name}</div>
        {revoked && <Badge icon={Ban}>{t('tablets.revoked')}</Badge>}
        {device.returnedAtMs !== null && !revoked && (
          <Badge tone="warn" icon={Hourglass}>
            {t('tablets.returning')}
          </Badge>
        )}
        {parked && !revoked && <Badge icon={Archive}>{t('tablets.parked')}</Badge>}
        {!revoked && lastHeardAtMs !== null && device.protocol !== PROTOCOL && (
          <Badge tone="warn" icon={RefreshCw}>
            {t(device.protocol < PROTOCOL ? 'tablets.outdated' : 'tablets.newerThanServer')}
          </Badge>
        )}
        {isSilent(device, nowMs) && (
          <Badge tone="warn" icon={WifiOff}>
            {t('tablets.silent')}
          </Badge>
        )}
      </th>
      <td>
        {lastHeardAtMs === null ? (
          t('tablets.neverHeard')
        ) : (
          <>
            <div>{relative(lastHeardAtMs, nowMs)}</div>
            <div className="muted small">{dateTime(lastHeardAtMs)}</div>
          </>
        )}
      </td>
      <LastNews {...device} />
      <RowActions>{!revoked && <Edits {...device} />}</RowActions>
    </tr>
  );
}
