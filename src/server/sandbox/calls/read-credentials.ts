import { eq, inArray, sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { type Db, only } from '../../platform/database/database.ts';
import { isAnyOf, repeatedQuery } from '../../platform/database/repeated.ts';
import type { ClientCertificate } from '../pki/issue-certificate.ts';
import { clientCertificates, sandboxUsers } from '../tables.ts';
import type { SandboxUser } from '../users.ts';
import type { PreparedCall } from './prepare-call.ts';

export interface Credentials {
  user: SandboxUser;
  /** Undefined for a call with a TAN or from the portal. */
  certificate: ClientCertificate | undefined;
}

interface StoredRows {
  user: SandboxUser;
  certificate: ClientCertificate;
  version: string;
}

/** `xmin` is the transaction that last wrote a row, so this changes with every change of either row. */
const VERSION = sql<string>`client_certificates.xmin::text || ' ' || sandbox_users.xmin::text`;
const IS_OF_CERTIFICATE = eq(sandboxUsers.userId, clientCertificates.userId);

const presentVersions = repeatedQuery((tx) =>
  tx
    .select({ versions: sql<[string, string][]>`coalesce(json_agg(array[fingerprint, ${VERSION}]), '[]')` })
    .from(clientCertificates)
    .innerJoin(sandboxUsers, IS_OF_CERTIFICATE)
    .where(isAnyOf(clientCertificates.fingerprint, 'fingerprints')),
);

/** Asks the database in every transaction which rows have changed, and reads only those again. */
export class CredentialsReader {
  readonly #known = new LRUCache<string, StoredRows>({ max: 20_000 });

  /** The present state of each call's user and certificate. A call is left out if one of them was deleted. */
  async read(tx: Db, calls: PreparedCall[]): Promise<Map<PreparedCall, Credentials>> {
    const owners = calls.map(({ owner }) => owner);
    const rows = await this.#withCertificates(tx, [...new Set(owners.flatMap(({ fingerprint }) => fingerprint ?? []))]);
    const otherIds = owners.flatMap(({ fingerprint, userId }) => (fingerprint ? [] : userId));
    const others =
      otherIds.length > 0 ? await tx.select().from(sandboxUsers).where(inArray(sandboxUsers.userId, otherIds)) : [];
    // One copy for each user, so that a call sees what the calls before it changed, and a rollback leaves nothing behind.
    const users = new Map([...rows.map(({ user }) => user), ...others].map((user) => [user.userId, { ...user }]));
    const certificates = new Map(rows.map(({ certificate }) => [certificate.fingerprint, certificate]));
    const found = new Map<PreparedCall, Credentials>();
    for (const call of calls) {
      const { userId, fingerprint } = call.owner;
      const user = users.get(userId);
      const certificate = fingerprint ? certificates.get(fingerprint) : undefined;
      if (user && (certificate || !fingerprint)) found.set(call, { user, certificate });
    }
    return found;
  }

  async #withCertificates(tx: Db, fingerprints: string[]): Promise<StoredRows[]> {
    const unchanged: StoredRows[] = [];
    const changed: string[] = [];
    const { versions } = only(await presentVersions(tx).execute({ fingerprints }));
    for (const [fingerprint, version] of versions) {
      const known = this.#known.get(fingerprint);
      if (known?.version === version) unchanged.push(known);
      else changed.push(fingerprint);
    }
    if (changed.length === 0) return unchanged;
    const rows = await tx
      .select({ user: sandboxUsers, certificate: clientCertificates, version: VERSION })
      .from(clientCertificates)
      .innerJoin(sandboxUsers, IS_OF_CERTIFICATE)
      .where(inArray(clientCertificates.fingerprint, changed));
    for (const row of rows) this.#known.set(row.certificate.fingerprint, row);
    return [...unchanged, ...rows];
  }
}
