import { X509Certificate } from 'node:crypto';
import { createSecureContext, rootCertificates } from 'node:tls';
import { after, DAY } from '../../../domain/time.ts';
import type { Config } from '../../platform/config.ts';
import { safeError } from '../../platform/log.ts';
import { StartupError } from '../../platform/startup-error.ts';
import { issueServerCertificate, type PemPair } from './authority.ts';

const LIFETIME = 90 * DAY;
export const RENEWAL_INTERVAL = 20 * DAY;

export interface TlsIdentity {
  cert: string;
  key: string;
  /** Tells a client with several certificates which one to present. */
  ca: string;
}

/** The operator's own, or a fresh one. Clients trust the authority, so an instance need not keep or share it. */
export async function serverIdentity({ sandboxTls, sandboxUrl }: Config, authority: PemPair): Promise<TlsIdentity> {
  const ca = authority.certificatePem;
  if (sandboxTls) {
    try {
      createSecureContext(sandboxTls);
    } catch (error) {
      throw new StartupError(
        `SANDBOX_TLS_CERT and SANDBOX_TLS_KEY must be a certificate and its key: ${safeError(error).message}.`,
      );
    }
    return { ...sandboxTls, ca };
  }
  const hosts = new Set([new URL(sandboxUrl).hostname.replace(/^\[|\]$/g, ''), 'localhost', '127.0.0.1', '::1']);
  const { certificatePem, keyPem } = await issueServerCertificate(authority, [...hosts], after(new Date(), LIFETIME));
  return { cert: certificatePem, key: keyPem, ca };
}

/** The certificate with which a client verifies the sandbox. */
export function trustAnchor({ sandboxTls }: Config, authority: PemPair): string {
  const last = sandboxTls?.cert.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)?.at(-1);
  if (!last) return authority.certificatePem;
  const endOfChain = new X509Certificate(last);
  return `${rootCertificates.find((root) => endOfChain.checkIssued(new X509Certificate(root))) ?? last}\n`;
}
