import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { getStorage } from '../../../shared/storage/api.ts';
import type { Storage } from '../../../shared/storage/status.ts';
import { type Trouble, troubleDetails, troublesOf } from '../../../shared/storage/troubles.ts';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay, useSite } from '../api.ts';

/** The server's own words, which are in English and name its paths. */
function causeOf(trouble: Trouble, { copy, dataFolder }: Storage): string | null | undefined {
  if (trouble === 'copy_behind') return copy?.fault?.detail;
  if (trouble === 'dump_failed') return dataFolder?.dumpFailure ?? copy?.dumpFailure;
  return trouble === 'test_failed' ? copy?.test?.detail : undefined;
}

function CopyNotices({ storage, more }: { storage: Storage; more?: ReactNode }): ReactNode {
  const t = useWords();
  const { copy, dataFolder } = storage;
  if (copy)
    return (
      copy.onMainDisk && (
        <Notice>
          {t('storage.sameDisk')} {more}
        </Notice>
      )
    );
  return (
    <Notice tone={dataFolder ? 'warn' : 'info'}>
      <p>
        <strong>{t(dataFolder ? 'storage.noCopy' : 'storage.noDump')}</strong>
      </p>
      <p>
        {t('storage.howTo')} <code>--copy-to /mnt/backup/shiftcheck</code> {more}
      </p>
    </Notice>
  );
}

export function StorageNotices({ storage }: { storage: Storage }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  return (
    <>
      {troublesOf(storage).map((report) => {
        const { trouble } = report;
        const cause = causeOf(trouble, storage);
        const title = t(`storage.trouble.${trouble}`);
        return (
          <Notice key={trouble} tone="warn">
            <p>
              <strong>{[title, ...troubleDetails(report, t, dateTime)].join(' · ')}</strong>
            </p>
            <p>{t(`storage.advice.${trouble}`)}</p>
            {cause && (
              <details className="storage-cause small" open={t.language === 'en'}>
                <summary>{t('storage.cause')}</summary>
                <samp lang="en">{cause}</samp>
              </details>
            )}
          </Notice>
        );
      })}
      <CopyNotices storage={storage} />
    </>
  );
}

/** For an admin, below the inbox. A sample site has no records to lose. */
export function CopyAdvice(): ReactNode {
  const t = useWords();
  const [isAdmin, { sample }] = [useMay('admin'), useSite()];
  const enabled = isAdmin && !sample;
  const { data: storage } = useApi(getStorage, {}, { enabled });
  const more = <Link href="/server">{t('storage.more')}</Link>;
  return enabled && storage && <CopyNotices storage={storage} more={more} />;
}
