import { CircleCheck, CircleHelp, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listChannels } from '../../../shared/alerts/api.ts';
import { getStorage } from '../../../shared/storage/api.ts';
import { restoreCommandLine } from '../../../shared/storage/restore-command.ts';
import {
  type CopyStatus,
  newestDumpMs,
  type Space,
  type Storage,
} from '../../../shared/storage/status.ts';
import { bytesText, healthOf } from '../../../shared/storage/troubles.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useExactTime } from '../shell/exact-time.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { StorageNotices } from './notices.tsx';
import './storage.css';

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="muted">{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

function When({ atMs }: { atMs: number | null }): ReactNode {
  const t = useWords();
  const { dateTime, relative } = useTimeText();
  const nowMs = useNow();
  return atMs === null ? t('storage.notYet') : `${dateTime(atMs)} · ${relative(atMs, nowMs)}`;
}

function FreeSpace({ space }: { space: Space | null | undefined }): ReactNode {
  const t = useWords();
  if (!space) return <Fact label={t('storage.freeSpace')}>{t('storage.unknown')}</Fact>;
  const { freeBytes, totalBytes } = space;
  const [free, total] = [bytesText(freeBytes, t.language), bytesText(totalBytes, t.language)];
  return (
    <Fact label={t('storage.freeSpace')}>
      {t('storage.freeOf', { free, total })}
      <progress aria-hidden value={freeBytes} max={totalBytes} />
    </Fact>
  );
}

const HEALTH_ICONS = { healthy: CircleCheck, attention: TriangleAlert, unknown: CircleHelp };

function Health({ storage }: { storage: Storage }): ReactNode {
  const t = useWords();
  const health = healthOf(storage, useNow());
  return (
    <Badge tone={health === 'attention' ? 'warn' : 'quiet'} icon={HEALTH_ICONS[health]}>
      {t(`storage.health.${health}`)}
    </Badge>
  );
}

function CopyCard({ copy, dataDir }: { copy: CopyStatus; dataDir?: string }): ReactNode {
  const t = useWords();
  const exactTime = useExactTime('second');
  const { kind, dir, copiedAtMs, earliestMs, gaps, begunAgainAtMs, test, bytes, space } = copy;
  return (
    <section className="card stack" aria-label={t(`storage.kind.${kind}`)}>
      <h2>{t(`storage.kind.${kind}`)}</h2>
      <dl className="storage-facts">
        <Fact label={t('storage.folder')}>
          <code>{dir}</code>
        </Fact>
        <Fact label={t('storage.newest')}>
          <When atMs={copiedAtMs} />
        </Fact>
        <Fact label={t('storage.earliest')}>
          <When atMs={earliestMs} />
        </Fact>
        {gaps.length > 0 && (
          <Fact label={t('storage.gaps')}>
            {gaps.map(({ fromMs, toMs }) => (
              <div key={fromMs} className="storage-gap">
                <code>{exactTime(fromMs)}</code> – <code>{exactTime(toMs)}</code>
              </div>
            ))}
            <div className="muted small">{t('storage.gapsHint')}</div>
          </Fact>
        )}
        {begunAgainAtMs !== null && (
          <Fact label={t('storage.begunAgain')}>
            <When atMs={begunAgainAtMs} />
          </Fact>
        )}
        <Fact label={t('storage.lastTest')}>
          {test && <div>{t(`storage.test.${test.outcome}`)}</div>}
          <When atMs={test?.atMs ?? null} />
        </Fact>
        <Fact label={t('storage.size')}>{bytesText(bytes, t.language)}</Fact>
        <FreeSpace space={space} />
      </dl>
      <p className="muted small stack tight">
        {t(dataDir ? 'storage.howToRestore' : 'storage.howToRestoreUrl')}{' '}
        <code>{restoreCommandLine(dir, dataDir)}</code>
      </p>
    </section>
  );
}

function DatabaseCard({ storage }: { storage: Storage }): ReactNode {
  const t = useWords();
  const { databaseBytes, dataFolder, checkedAtMs } = storage;
  return (
    <section className="card stack" aria-label={t('storage.database')}>
      <h2>{t('storage.database')}</h2>
      <dl className="storage-facts">
        <Fact label={t('storage.size')}>{bytesText(databaseBytes, t.language)}</Fact>
        <FreeSpace space={dataFolder?.space} />
        <Fact label={t('storage.lastDump')}>
          <When atMs={newestDumpMs(storage)} />
        </Fact>
        <Fact label={t('storage.checked')}>
          <When atMs={checkedAtMs} />
        </Fact>
      </dl>
      {!dataFolder && <p className="muted small">{t('storage.notOurs')}</p>}
    </section>
  );
}

export default function ServerPage(): ReactNode {
  const t = useWords();
  const query = useApi(getStorage);
  const channels = useApi(listChannels).data;
  return (
    <>
      <Heading title={t('storage.title')} lead={t('storage.lead')}>
        {query.data && <Health storage={query.data} />}
      </Heading>
      <Loaded query={query}>
        {(storage) =>
          storage ? (
            <>
              <StorageNotices storage={storage} />
              <div className="storage-cards">
                {storage.copy && <CopyCard copy={storage.copy} dataDir={storage.dataFolder?.dir} />}
                <DatabaseCard storage={storage} />
              </div>
            </>
          ) : (
            <p className="muted">{t('storage.notYet')}</p>
          )
        }
      </Loaded>
      {channels?.every(({ kinds }) => !kinds.includes('server.troubled')) && (
        <Notice>
          {t('storage.nobodyAlerted')} <Link href="/alerts">{t('channels.title')}</Link>
        </Notice>
      )}
    </>
  );
}
