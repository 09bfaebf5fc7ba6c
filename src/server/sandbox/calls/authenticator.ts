import { hash, randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { type GivenPassword, isLocked } from '../../../domain/admission.ts';
import { CLIENT_LOGIN_ID } from '../../../domain/operations.ts';
import { verifyPassword } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import type { CommandHeader, UserCommand } from '../messages/command.ts';
import { clientCertificates, sandboxUsers } from '../tables.ts';
import { findSandboxUserById, hasExpired, type SandboxUser } from '../users.ts';
import type { CallOwner } from './call.ts';

/** Made before the account is locked. It counts only if `passwordHash` is still the user's hash afterwards. */
export interface Authentication {
  /** Set if the header names a user or a client login ID that does not belong to the certificate. */
  identityRefusal?: 'NMVS_FE_AU_01' | 'NMVS_FE_PKI_06';
  passwordHash?: string | undefined;
  password: GivenPassword;
}

async function compare(user: SandboxUser, password: string): Promise<GivenPassword> {
  if (await verifyPassword(user.passwordHash, password)) return 'right';
  const [previousHash] = user.passwordChangedAt ? user.earlierPasswordHashes : [];
  return previousHash && (await verifyPassword(previousHash, password)) ? 'previous' : 'wrong';
}

/** Finds out who is calling: first from the certificate, then from the user ID and the password. */
export class Authenticator {
  readonly #owners = new LRUCache<string, CallOwner>({ max: 20_000 });
  /** Every call carries a password, and checking one is slow on purpose. So results are cached under a keyed digest. */
  readonly #passwordChecks = new LRUCache<string, Promise<Authentication>>({ max: 20_000 });
  readonly #digestKey = randomBytes(32).toString('hex');

  constructor(private readonly platform: Pick<Platform, 'db' | 'clock'>) {}

  async findOwner(fingerprint: string): Promise<CallOwner | undefined> {
    const cached = this.#owners.get(fingerprint);
    if (cached) return cached;
    const [owner] = await this.platform.db
      .select({
        fingerprint: clientCertificates.fingerprint,
        accountId: sandboxUsers.accountId,
        userId: sandboxUsers.userId,
      })
      .from(clientCertificates)
      .innerJoin(sandboxUsers, eq(sandboxUsers.userId, clientCertificates.userId))
      .where(eq(clientCertificates.fingerprint, fingerprint));
    if (owner) this.#owners.set(fingerprint, owner);
    return owner;
  }

  /** Set `skipCache` when the stored hash has changed since the last check. */
  async authenticate(owner: CallOwner, header: CommandHeader, skipCache: boolean): Promise<Authentication> {
    const { userId, clientLoginId, password } = header;
    if (userId !== owner.userId) {
      const named = await findSandboxUserById(this.platform.db, userId);
      const userExists = named !== undefined && !hasExpired(named, this.platform.clock());
      return { identityRefusal: userExists ? 'NMVS_FE_PKI_06' : 'NMVS_FE_AU_01', password: 'wrong' };
    }
    if (clientLoginId !== CLIENT_LOGIN_ID) return { identityRefusal: 'NMVS_FE_AU_01', password: 'wrong' };
    const key = hash('sha256', `${this.#digestKey} ${userId} ${password}`, 'base64');
    const cached = skipCache ? undefined : this.#passwordChecks.get(key);
    if (cached) return cached;
    const check = this.#checkPassword(userId, password);
    this.#passwordChecks.set(key, check);
    check.catch(() => this.#passwordChecks.delete(key));
    return check;
  }

  /** The sign-in stands for the password, except in a request that changes it. */
  async authenticateForPortal(owner: CallOwner, { kind, header }: UserCommand): Promise<Authentication> {
    if (header.userId !== owner.userId || header.clientLoginId !== CLIENT_LOGIN_ID)
      return { identityRefusal: 'NMVS_FE_AU_01', password: 'wrong' };
    if (kind === 'changePassword') return this.#checkPassword(owner.userId, header.password);
    const user = await findSandboxUserById(this.platform.db, owner.userId);
    return { passwordHash: user?.passwordHash, password: 'right' };
  }

  async #checkPassword(userId: string, password: string): Promise<Authentication> {
    const user = await findSandboxUserById(this.platform.db, userId);
    // A locked user gets the same answer for every password, so no hash is computed.
    if (!user || isLocked(user)) return { password: 'wrong' };
    return { passwordHash: user.passwordHash, password: await compare(user, password) };
  }
}
