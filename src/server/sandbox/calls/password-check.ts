import { hash, randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { isLocked } from '../../../domain/admission.ts';
import { unmetPasswordRules } from '../../../domain/password-policy.ts';
import { hashPassword, verifyPassword } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import { sandboxUsers } from '../tables.ts';
import type { Preparation } from './call.ts';

type Proof = Pick<Preparation, 'passwordHash' | 'passwordIsRight'>;

/** A hash is slow by design and every call carries a password, so a keyed digest of a verified one is remembered. */
export class PasswordCheck {
  readonly #digestKey = randomBytes(32).toString('hex');
  readonly #proofs = new LRUCache<string, Promise<Proof>>({ max: 20_000 });

  constructor(private readonly db: Db) {}

  /** `skipCache` is set when the stored hash has changed since the proof was made. */
  prove(userId: string, password: string, skipCache: boolean): Promise<Proof> {
    const key = hash('sha256', `${this.#digestKey} ${userId} ${password}`, 'base64');
    const remembered = skipCache ? undefined : this.#proofs.get(key);
    if (remembered) return remembered;
    const proof = this.#verify(userId, password);
    this.#proofs.set(key, proof);
    proof.catch(() => this.#proofs.delete(key));
    return proof;
  }

  async judgeChange(
    userId: string,
    current: string,
    old: string,
    wanted: string,
  ): Promise<Preparation['passwordChange']> {
    if (old !== current) return { refusal: 'NMVS_FE_AU_10' };
    if (wanted === current) return { refusal: 'NMVS_FE_PMS_02' };
    for (const earlier of (await this.#user(userId))?.earlierPasswordHashes ?? []) {
      if (await verifyPassword(earlier, wanted)) return { refusal: 'NMVS_FE_PMS_03' };
    }
    return unmetPasswordRules(wanted).length > 0
      ? { refusal: 'NMVS_FE_PMS_04' }
      : { newHash: await hashPassword(wanted) };
  }

  async exists(userId: string): Promise<boolean> {
    return (await this.#user(userId)) !== undefined;
  }

  async #user(userId: string): Promise<typeof sandboxUsers.$inferSelect | undefined> {
    const [user] = await this.db.select().from(sandboxUsers).where(eq(sandboxUsers.userId, userId));
    return user;
  }

  async #verify(userId: string, password: string): Promise<Proof> {
    const user = await this.#user(userId);
    // A locked user's answer does not depend on the password, so its guesses cost no hash.
    if (!user || isLocked(user)) return { passwordIsRight: false };
    return { passwordHash: user.passwordHash, passwordIsRight: await verifyPassword(user.passwordHash, password) };
  }
}
