import { Archive, Ban, Clock, CloudUpload, RefreshCw, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Device } from '../../../shared/devices/api.ts';
import { isSilent } from '../../../shared/devices/silence.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { RowActions } from '../shell/table.tsx';
import type { TabletEdit } from './edit-tablet.tsx';

function LastNews({
  device: { lastHeardAtMs, unsent, clockOffsetMs },
}: {
  device: Device;
}): ReactNode {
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

interface TabletRowProps {
  device: Device;
  onEdit(edit: TabletEdit): void;
}

export function TabletRow({ device, onEdit }: TabletRowProps): ReactNode {
  const t = useWords();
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
        {revoked && <Badge icon={Ban}>{t('tablets.revoked')}</Badge>}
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
      <LastNews device={device} />
      <RowActions>
        {edits.map((edit) => (
          <Button
            key={edit}
            look={edit === 'revoke' ? 'danger' : undefined}
            onClick={() => onEdit({ device, edit })}
          >
            {t(`tablets.edit.${edit}`)}
          </Button>
        ))}
      </RowActions>
    </tr>
  );
}
