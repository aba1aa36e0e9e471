import type { ReactNode } from 'react';
import { exportAudit, exportAuditKey, getAuditKey } from '../../../shared/records/api.ts';
import { Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Download } from './download.tsx';
import type { Period } from './period.tsx';

export function ForAnAudit({ period }: { period: Period }): ReactNode {
  const t = useWords();
  const { query, go } = useAddress();
  const photos = query.get('photos') === 'all' ? 'all' : undefined;
  return (
    <section className="card stack screen-only">
      <h2>{t('records.auditTitle')}</h2>
      <p className="muted">
        {t('records.auditHint')} <code>shiftcheck verify FILE --key audit-key.pem</code>
      </p>
      <Tick
        label={t('records.withPhotos')}
        checked={photos === 'all'}
        onChange={({ target }) => go({ photos: target.checked ? 'all' : '' })}
      />
      <Download endpoint={exportAudit} query={{ ...period, lang: t.language, photos }}>
        {t('records.downloadAudit')}
      </Download>
      <h3>{t('records.keyTitle')}</h3>
      <p className="muted">{t('records.keyHint')}</p>
      <Loaded query={useApi(getAuditKey)}>
        {({ fingerprint }) => (
          <p>
            {t('records.keyFingerprint')} <span className="code">{fingerprint}</span>
          </p>
        )}
      </Loaded>
      <Download endpoint={exportAuditKey}>{t('records.downloadKey')}</Download>
    </section>
  );
}
