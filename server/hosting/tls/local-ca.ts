import 'reflect-metadata';
import { createPrivateKey, KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { AsnConvert } from '@peculiar/asn1-schema';
import {
  GeneralName,
  GeneralSubtree,
  GeneralSubtrees,
  id_ce_nameConstraints,
  NameConstraints,
} from '@peculiar/asn1-x509';
import * as x509 from '@peculiar/x509';
import { DAY_MS } from '../../../shared/time.ts';
import type { Db } from '../../platform/database.ts';
import { secret } from '../../platform/secrets.ts';

/** A certificate and its key, in PEM. */
export interface Credentials {
  cert: string;
  key: string;
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
/** Long, since replacing it means visiting every tablet. */
const AUTHORITY_DAYS = 20 * 365;
/** Apple refuses more than 825 days from any CA, and Chromium more than 398 from a public one. */
const SERVER_DAYS = 365;
/** For tablets whose clocks are behind. */
const BACKDATED_DAYS = 30;

function validity(nowMs: number, days: number): { notBefore: Date; notAfter: Date } {
  const startMs = nowMs - BACKDATED_DAYS * DAY_MS;
  return { notBefore: new Date(startMs), notAfter: new Date(startMs + days * DAY_MS) };
}

function newKeys(): Promise<webcrypto.CryptoKeyPair> {
  return webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
}

function inPem(certificate: x509.X509Certificate, keys: webcrypto.CryptoKeyPair): Credentials {
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  return { cert: `${certificate.toString('pem')}\n`, key: String(key) };
}

function subtrees(...names: Partial<GeneralName>[]): GeneralSubtrees {
  return new GeneralSubtrees(
    names.map((name) => new GeneralSubtree({ base: new GeneralName(name) })),
  );
}

/** A kind of name that goes unmentioned is unlimited, so both kinds are always named. */
function limitedTo(host: string): x509.Extension {
  const constraints = new NameConstraints(
    isIP(host)
      ? { permittedSubtrees: subtrees({ iPAddress: `${host}/32` }, { dNSName: 'invalid' }) }
      : {
          permittedSubtrees: subtrees({ dNSName: host }),
          excludedSubtrees: subtrees({ iPAddress: '0.0.0.0/0' }, { iPAddress: '::/0' }),
        },
  );
  return new x509.Extension(id_ce_nameConstraints, true, AsnConvert.serialize(constraints));
}

/** A CA that can vouch for `host` alone, so that a stolen backup opens no other site to a tablet. */
export async function createAuthority(host: string, nowMs: number): Promise<Credentials> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: [{ O: ['ShiftCheck'] }, { CN: [`ShiftCheck ${host}`.slice(0, 64)] }],
    keys,
    signingAlgorithm: ALGORITHM,
    ...validity(nowMs, AUTHORITY_DAYS),
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      limitedTo(host),
    ],
  });
  return inPem(certificate, keys);
}

/** The CA for this name, the same in every process and in every backup. */
export async function storedAuthority(db: Db, host: string): Promise<Credentials> {
  const fresh = await createAuthority(host, Date.now());
  return JSON.parse(await secret(db, `local CA for ${host}`, JSON.stringify(fresh)));
}

export async function issueCertificate(
  authority: Credentials,
  host: string,
  nowMs: number,
): Promise<Credentials> {
  const issuer = new x509.X509Certificate(authority.cert);
  const issuerKey = createPrivateKey(authority.key).export({ type: 'pkcs8', format: 'der' });
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.create({
    subject: 'CN=ShiftCheck server',
    issuer: issuer.subjectName,
    publicKey: keys.publicKey,
    signingKey: await webcrypto.subtle.importKey('pkcs8', issuerKey, ALGORITHM, false, ['sign']),
    signingAlgorithm: ALGORITHM,
    ...validity(nowMs, SERVER_DAYS),
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? 'ip' : 'dns', value: host }]),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
    ],
  });
  return inPem(certificate, keys);
}
