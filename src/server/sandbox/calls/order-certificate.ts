import { and, eq } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { isRenewable } from '../../../domain/admission.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import { ThrottledError } from '../../platform/abuse-guards/throttle.ts';
import type { Platform } from '../../platform/platform.ts';
import { isRightTan } from '../pki/check-tan.ts';
import { type PreparedCertificate, prepareCertificate } from '../pki/issue-certificate.ts';
import { clientCertificates } from '../tables.ts';
import type { SandboxUser } from '../users.ts';
import type { CallOwner } from './call.ts';

/** The certificate that G615 will hand over. `tanHash` is that of the TAN which it uses up. */
export type CertificateOrder = { refusal: ReturnCode } | { certificate: PreparedCertificate; tanHash?: string | null };

const NOT_READY = { refusal: 'NMVS_FE_PKI_07' } as const;

/** A refusal of the work is an answer like any other, and is logged. */
function asRefusal(error: unknown): CertificateOrder {
  if (error instanceof ThrottledError) return { refusal: 'NMVS_TE_TX_03' };
  if (error instanceof ApiError && error.body.statusCode === 503) return { refusal: 'NMVS_TE_REQ_01' };
  throw error;
}

export async function orderByTan(
  platform: Platform,
  user: SandboxUser,
  tan: string,
  ip: string,
): Promise<CertificateOrder> {
  try {
    if (!(await isRightTan(platform, user, tan, ip))) return NOT_READY;
    return { certificate: await prepareCertificate(platform, user.userId), tanHash: user.tanHash };
  } catch (error) {
    return asRefusal(error);
  }
}

export async function orderSuccessor(platform: Platform, owner: CallOwner): Promise<CertificateOrder> {
  const { db, clock, throttle } = platform;
  const { userId, accountId, fingerprint } = owner;
  const valid = await db
    .select()
    .from(clientCertificates)
    .where(and(eq(clientCertificates.userId, userId), eq(clientCertificates.replaced, false)));
  const presented = valid.find((certificate) => certificate.fingerprint === fingerprint);
  if (!presented || !isRenewable(presented, valid, clock())) return NOT_READY;
  try {
    // Each renewal costs an RSA key, like a new user.
    await throttle.hit('certificate', userId);
    await throttle.hit('sandboxUsers', accountId);
    return { certificate: await prepareCertificate(platform, userId) };
  } catch (error) {
    return asRefusal(error);
  }
}
