import { X509Certificate } from 'node:crypto';
import { DAY_MS } from '../../../shared/time.ts';
import type { Db } from '../../platform/database.ts';
import { type CertificateFiles, readCertificateFiles } from './certificate-files.ts';
import type { Credentials } from './local-ca.ts';

const REISSUE_AFTER_MS = 30 * DAY_MS;

export interface HttpsSettings {
  host: string;
  /** Without them, the local CA is used. */
  files: CertificateFiles | undefined;
}

export interface Certificates {
  /** The local CA, which tablets must be told to trust. */
  authority?: X509Certificate;
  /** What to serve now. Asking again is how it is renewed. */
  current(nowMs: number): Promise<Credentials>;
}

export async function openCertificates(
  db: Db,
  { host, files }: HttpsSettings,
): Promise<Certificates> {
  if (files) return { current: (nowMs) => readCertificateFiles(files, host, nowMs) };

  // Its libraries are slow to load, and a server behind a proxy never needs them.
  const { issueCertificate, storedAuthority } = await import('./local-ca.ts');
  const authority = await storedAuthority(db, host);
  let issued: { atMs: number; credentials: Credentials } | undefined;
  return {
    authority: new X509Certificate(authority.cert),
    async current(nowMs) {
      // Either way, since the server's clock may have been put right.
      if (!issued || Math.abs(nowMs - issued.atMs) > REISSUE_AFTER_MS) {
        issued = { atMs: nowMs, credentials: await issueCertificate(authority, host, nowMs) };
      }
      return issued.credentials;
    },
  };
}
