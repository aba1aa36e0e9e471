import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { explainingFileErrors, UserError } from '../../platform/user-error.ts';
import type { Credentials } from './local-ca.ts';

export interface CertificateFiles {
  cert: string;
  key: string;
}

function orRefuse<T>(parse: () => T, message: string): T {
  try {
    return parse();
  } catch (cause) {
    throw new UserError(`${message} (${(cause as Error).message})`);
  }
}

/** Reads the site's own certificate, and refuses one that no tablet would accept for `host`. */
export async function readCertificateFiles(
  files: CertificateFiles,
  host: string,
  nowMs: number,
): Promise<Credentials> {
  const [cert, key] = await explainingFileErrors('Cannot read --cert and --key', () =>
    Promise.all([readFile(files.cert, 'utf8'), readFile(files.key, 'utf8')]),
  );
  const certificate = orRefuse(
    () => new X509Certificate(cert),
    `${files.cert} is not a PEM certificate, which starts with -----BEGIN CERTIFICATE-----.`,
  );
  const privateKey = orRefuse(
    () => createPrivateKey({ key, passphrase: '' }),
    `${files.key} is not a PEM key without a passphrase.`,
  );
  if (!certificate.checkPrivateKey(privateKey)) {
    throw new UserError(`${files.key} is not the key of the first certificate in ${files.cert}.`);
  }
  // Browsers read only the alternative names, never the subject.
  if (
    !(isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host, { subject: 'never' }))
  ) {
    const names = certificate.subjectAltName ?? 'no subject alternative name';
    throw new UserError(`${files.cert} is not for ${host}. It has ${names}.`);
  }
  if (Date.parse(certificate.validTo) < nowMs) {
    throw new UserError(`${files.cert} expired on ${certificate.validTo}.`);
  }
  orRefuse(() => createSecureContext({ cert, key }), `${files.cert} cannot be served.`);
  return { cert, key };
}
