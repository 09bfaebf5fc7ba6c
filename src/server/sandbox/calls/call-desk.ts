import { eq } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Platform } from '../../platform/platform.ts';
import type { Reservation } from '../capacity.ts';
import { clientCertificates, sandboxUsers } from '../tables.ts';
import type { Call, CallOutcome, Holder, Reply } from './call.ts';
import { commitCalls } from './commit-calls.ts';
import { GroupCommit } from './group-commit.ts';
import { PasswordCheck } from './password-check.ts';
import { prepareCall } from './prepare-call.ts';

export type ReadCall = Omit<Call, 'preparation'>;

/** Takes a call from its certificate to its committed answer. */
export class CallDesk {
  readonly #holders = new LRUCache<string, Holder>({ max: 20_000 });
  readonly #passwords: PasswordCheck;
  readonly #groups: GroupCommit<Call, CallOutcome>;

  constructor(private readonly platform: Platform) {
    this.#passwords = new PasswordCheck(platform.db);
    this.#groups = new GroupCommit(
      (accountId, calls) => platform.transact((transaction) => commitCalls(transaction, accountId, calls)),
      ({ loggedBody, preparation }) => loggedBody.length + (preparation.result?.xml?.start.length ?? 0),
    );
  }

  async findHolder(fingerprint: string): Promise<Holder | undefined> {
    const known = this.#holders.get(fingerprint);
    if (known) return known;
    const [holder] = await this.platform.db
      .select({
        fingerprint: clientCertificates.fingerprint,
        accountId: sandboxUsers.accountId,
        userId: sandboxUsers.userId,
      })
      .from(clientCertificates)
      .innerJoin(sandboxUsers, eq(sandboxUsers.userId, clientCertificates.userId))
      .where(eq(clientCertificates.fingerprint, fingerprint));
    if (holder) this.#holders.set(fingerprint, holder);
    return holder;
  }

  /** Undefined if the certificate is no longer known. */
  async answer(call: ReadCall, room: Reservation, skipCache = false): Promise<Reply | undefined> {
    const preparation = await prepareCall(this.platform, this.#passwords, call, room, skipCache);
    const outcome = await this.#groups.submit(call.holder.accountId, { ...call, preparation });
    if (outcome === 'stale') return this.answer(call, room, true);
    return outcome === 'unknown' ? undefined : outcome;
  }
}
