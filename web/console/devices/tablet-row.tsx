import { Archive, Ban, Clock, CloudUpload, RefreshCw, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Device } from '../../../shared/devices/api.ts';
import { isSilent } from '../../../shared/devices/silence.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { RowActions } from '../shell/table.tsx';
import type { TabletEdit } from './edit-tablet.tsx';
import { useTabletStrings } from './strings.ts';

function LastNews({
  device: { lastHeardAtMs, unsent, clockOffsetMs },
}: {
  device: Device;
}): ReactNode {
  const t = useTabletStrings();
  const { span } = useTimeText();
  const offMs = Math.abs(clockOffsetMs);
  const quiet = (word: 'nothing' | 'right'): ReactNode => (
    <span className="muted">{t(lastHeardAtMs === null ? 'unknown' : word)}</span>
  );
  return (
    <>
      <td>
        {unsent === 0 ? (
          quiet('nothing')
        ) : (
          <Badge tone="warn" icon={CloudUpload}>
            {t('unsentCount', { count: unsent })}
          </Badge>
        )}
      </td>
      <td>
        {offMs < MINUTE_MS ? (
          quiet('right')
        ) : (
          <Badge tone="warn" icon={Clock}>
            {t(clockOffsetMs > 0 ? 'fast' : 'slow', { span: span(offMs) })}
          </Badge>
        )}
      </td>
    </>
  );
}

interface TabletRowProps {
  device: Device;
  onEdit(edit: TabletEdit): void;
}

export function TabletRow({ device, onEdit }: TabletRowProps): ReactNode {
  const t = useTabletStrings();
  const { relative, dateTime } = useTimeText();
  const nowMs = useNow();
  const { name, parked, lastHeardAtMs } = device;
  const revoked = device.revokedAtMs !== null;
  const edits: TabletEdit['edit'][] = revoked
    ? []
    : ['rename', parked ? 'unpark' : 'park', 'revoke'];
  return (
    <tr>
      <th scope="row">
        <div>{name}</div>
        {revoked && <Badge icon={Ban}>{t('revoked')}</Badge>}
        {parked && !revoked && <Badge icon={Archive}>{t('parked')}</Badge>}
        {!revoked && lastHeardAtMs !== null && device.protocol !== PROTOCOL && (
          <Badge tone="warn" icon={RefreshCw}>
            {t(device.protocol < PROTOCOL ? 'outdated' : 'newerThanServer')}
          </Badge>
        )}
        {isSilent(device, nowMs) && (
          <Badge tone="warn" icon={WifiOff}>
            {t('silent')}
          </Badge>
        )}
      </th>
      <td>
        {lastHeardAtMs === null ? (
          t('neverHeard')
        ) : (
          <>
            <div>{relative(lastHeardAtMs, nowMs)}</div>
            <div className="muted small">{dateTime(lastHeardAtMs)}</div>
          </>
        )}
      </td>
      <LastNews device={device} />
      <RowActions>
        {edits.map((edit) => (
          <Button
            key={edit}
            look={edit === 'revoke' ? 'danger' : undefined}
            onClick={() => onEdit({ device, edit })}
          >
            {t(edit)}
          </Button>
        ))}
      </RowActions>
    </tr>
  );
}
