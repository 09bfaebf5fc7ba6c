import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates } from 'node:tls';
import { ApiError } from '../../../contract/errors.ts';
import { after, DAY } from '../../../domain/time.ts';
import { safeError } from '../../platform/log.ts';
import type { Config } from '../../platform/settings/config.ts';
import { StartupError } from '../../platform/startup-error.ts';
import { issueServerCertificate, type PemPair } from './authority.ts';

const LIFETIME = 90 * DAY;
const RENEWAL_INTERVAL = 20 * DAY;

export interface TlsIdentity {
  cert: string;
  key: string;
  /** Tells a client with several certificates which one to present. */
  ca: string;
}

function readOwnPair({ certFile, keyFile }: NonNullable<Config['sandboxTls']>): Omit<TlsIdentity, 'ca'> {
  try {
    const pair = { cert: readFileSync(certFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
    createSecureContext(pair);
    // The context alone accepts an empty file, and a key of another kind than the certificate's.
    if (!new X509Certificate(pair.cert).checkPrivateKey(createPrivateKey(pair.key)))
      throw new Error('they do not match');
    return pair;
  } catch (error) {
    throw new StartupError(
      `SANDBOX_TLS_CERT and SANDBOX_TLS_KEY must be a certificate and its key: ${safeError(error).message}.`,
    );
  }
}

/** Also false for one that was issued while the clock was ahead. */
function isRecent({ cert }: TlsIdentity): boolean {
  const age = Date.now() - Date.parse(new X509Certificate(cert).validFrom);
  return age >= 0 && age < RENEWAL_INTERVAL;
}

/**
 * The operator's own certificate, or a new one. Clients trust the authority, so an instance need not store or share it.
 * Gives `inUse` until that must be replaced.
 */
export async function serverIdentity(
  { sandboxTls, sandboxUrl }: Config,
  authority: PemPair,
  inUse?: TlsIdentity,
): Promise<TlsIdentity> {
  const ca = authority.certificatePem;
  if (sandboxTls) {
    const pair = readOwnPair(sandboxTls);
    return pair.cert === inUse?.cert ? inUse : { ...pair, ca };
  }
  if (inUse && isRecent(inUse)) return inUse;
  const hosts = new Set([new URL(sandboxUrl).hostname.replace(/^\[|\]$/g, ''), 'localhost', '127.0.0.1', '::1']);
  const { certificatePem, keyPem } = await issueServerCertificate(authority, [...hosts], after(new Date(), LIFETIME));
  return { cert: certificatePem, key: keyPem, ca };
}

let publicRoots: X509Certificate[] | undefined;

function publicRootOf(pem: string): string | undefined {
  publicRoots ??= rootCertificates.map((root) => new X509Certificate(root));
  const certificate = new X509Certificate(pem);
  return publicRoots
    .find((root) => certificate.checkIssued(root))
    ?.toString()
    .trim();
}

/** While the operator's files are no pair, the sandbox keeps its last certificate, which they may not verify. */
function readChainInUse(files: NonNullable<Config['sandboxTls']>): string {
  try {
    return readOwnPair(files).cert;
  } catch {
    throw new ApiError(
      503,
      'The sandbox’s server certificate is being replaced. Try again in a few minutes, and contact support if this continues.',
    );
  }
}

/** The certificate with which a client verifies the sandbox. */
export function trustAnchor({ sandboxTls }: Config, authority: PemPair): string {
  const chain = sandboxTls && readChainInUse(sandboxTls);
  const last = chain?.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)?.at(-1);
  if (!last) return authority.certificatePem;
  return `${publicRootOf(last) ?? last}\n`;
}
