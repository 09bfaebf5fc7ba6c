import { eq, inArray } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { isAnyOf, repeatedQuery } from '../../platform/database/repeated.ts';
import type { ClientCertificate } from '../pki/issue-certificate.ts';
import { clientCertificates, sandboxUsers } from '../tables.ts';
import type { SandboxUser } from '../users.ts';
import type { CallOwner } from './call.ts';

export interface Credentials {
  user: SandboxUser;
  /** Undefined for a call with a TAN or from the portal. */
  certificate: ClientCertificate | undefined;
}

const withCertificates = repeatedQuery((tx) =>
  tx
    .select({ user: sandboxUsers, certificate: clientCertificates })
    .from(clientCertificates)
    .innerJoin(sandboxUsers, eq(sandboxUsers.userId, clientCertificates.userId))
    .where(isAnyOf(clientCertificates.fingerprint, 'fingerprints')),
);

/** The present state of each owner's user and certificate, or undefined if one of them was deleted. */
export async function readCredentials(tx: Db, owners: CallOwner[]): Promise<(Credentials | undefined)[]> {
  const fingerprints = [...new Set(owners.flatMap(({ fingerprint }) => fingerprint ?? []))];
  const rows = await withCertificates(tx).execute({ fingerprints });
  const otherIds = owners.flatMap(({ fingerprint, userId }) => (fingerprint ? [] : userId));
  const others =
    otherIds.length > 0 ? await tx.select().from(sandboxUsers).where(inArray(sandboxUsers.userId, otherIds)) : [];
  // One object for each user, so that a call sees what the calls before it changed.
  const users = new Map([...rows.map(({ user }) => user), ...others].map((user) => [user.userId, user]));
  const certificates = new Map(rows.map(({ certificate }) => [certificate.fingerprint, certificate]));
  return owners.map(({ userId, fingerprint }) => {
    const user = users.get(userId);
    const certificate = fingerprint ? certificates.get(fingerprint) : undefined;
    return user && (certificate || !fingerprint) ? { user, certificate } : undefined;
  });
}
