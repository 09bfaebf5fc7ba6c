import { gt, inArray, lt, or, sql } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { ThrottleName } from '../../../contract/route.ts';
import { after, DAY, HOUR, latestValidEnd, MINUTE, SECOND } from '../../../domain/time.ts';
import { sha256, verifyPassword } from '../crypto/secrets.ts';
import { type Db, only } from '../database/database.ts';
import { OneAtATime } from '../one-at-a-time.ts';
import { throttles } from '../tables.ts';
import { networkOf } from './network-of.ts';

export const RATE_LIMITS = {
  sandboxCalls: { hits: 60_000, per: MINUTE },
  sandboxItems: { hits: 2_000_000, per: DAY },
  /** Each new user costs an RSA key. */
  sandboxUsers: { hits: 600, per: HOUR },
  signIn: { hits: 100, per: 15 * MINUTE },
  registration: { hits: 20, per: HOUR },
  companyCheck: { hits: 60, per: HOUR },
  /** A whole office may join from one address. */
  invitationLinks: { hits: 200, per: 15 * MINUTE },
  passwordReset: { hits: 30, per: 15 * MINUTE },
  certificate: { hits: 20, per: 15 * MINUTE },
  mail: { hits: 30, per: HOUR },
  guestReplies: { hits: 30, per: HOUR },
  captcha: { hits: 200, per: 15 * MINUTE },
  rendering: { hits: 100, per: 15 * MINUTE },
  exports: { hits: 10, per: HOUR },
  invitations: { hits: 100, per: DAY },
  /** A change may send e-mail to reviewers. */
  companyChanges: { hits: 30, per: HOUR },
  /** Comments and support replies of one person. Each sends e-mail. */
  comments: { hits: 60, per: HOUR },
  serviceNotices: { hits: 20, per: HOUR },
  guessesFromOneAddress: { hits: 10, per: 15 * MINUTE },
  guessesFromAnywhere: { hits: 50, per: 15 * MINUTE },
  codeGuesses: { hits: 5, per: 15 * MINUTE },
  codeGuessesInADay: { hits: 20, per: DAY },
  mailToOneAddress: { hits: 5, per: HOUR },
} satisfies Record<ThrottleName | (string & {}), { hits: number; per: number }>;

const LONGEST_WINDOW = Math.max(...Object.values(RATE_LIMITS).map(({ per }) => per));

type Limit = keyof typeof RATE_LIMITS;

type Counter = [Limit, subject: string];

export class ThrottledError extends ApiError {
  constructor(readonly retryAfterSeconds: number) {
    const minutes = Math.ceil(retryAfterSeconds / 60);
    const wait = minutes > 120 ? `${Math.ceil(minutes / 60)} hours` : `${minutes} minute(s)`;
    super(429, `Too many attempts. Please try again in ${wait}.`);
  }
}

/** Rate limits with fixed time windows. The counters are in the database, so that all instances share them. */
export class Throttle {
  readonly #guesses = new OneAtATime();

  constructor(
    private readonly db: Db,
    private readonly clock: () => Date,
    private readonly enabled: boolean,
  ) {}

  async hit(limit: Limit, subject: string, times = 1): Promise<void> {
    if (!this.enabled) return;
    const { hits, endsAt } = await this.count(`${limit} ${subject}`, RATE_LIMITS[limit].per, times);
    if (hits > RATE_LIMITS[limit].hits)
      throw new ThrottledError(Math.ceil((endsAt.getTime() - this.clock().getTime()) / SECOND));
  }

  /**
   * Limits guesses at one account's password, mainly by address, so that another person's guesses do not lock the owner out.
   * The counters include the stored hash, so a reset or a new password ends a lock-out for every address.
   */
  guess(account: string, storedHash: string | null | undefined, address: string, guessed: string): Promise<boolean> {
    const secret = `${account} ${storedHash}`;
    const counters: Counter[] = [
      ['guessesFromOneAddress', `${secret} ${networkOf(address)}`],
      ['guessesFromAnywhere', secret],
    ];
    return this.#countUnlessRight(account, counters, () => verifyPassword(storedHash, guessed));
  }

  /** Limits guesses at a six-digit code, from anywhere: only someone who has the password gets this far. `check` throws at a wrong one. */
  async guessCode(account: string, check: () => Promise<void>): Promise<void> {
    const counters: Counter[] = [
      ['codeGuesses', account],
      ['codeGuessesInADay', account],
    ];
    await this.#countUnlessRight(account, counters, () => check().then(() => true));
  }

  /**
   * A guess is counted before its check, so that parallel requests to several instances get no extra guesses.
   * One account's guesses are checked one at a time, so that correct passwords that arrive together do not reach the limit.
   */
  #countUnlessRight(account: string, counters: Counter[], check: () => Promise<boolean>): Promise<boolean> {
    if (!this.enabled) return check();
    return this.#guesses.run(account, async () => {
      for (const [limit, subject] of counters) await this.hit(limit, subject);
      if (!(await check())) return false;
      const keys = counters.map(([limit, subject]) => sha256(`${limit} ${subject}`));
      await this.db.delete(throttles).where(inArray(throttles.key, keys));
      return true;
    });
  }

  /** Counts even with RATE_LIMITS off. Keys are hashed, since they hold addresses. */
  async count(key: string, window: number, times = 1): Promise<{ hits: number; endsAt: Date }> {
    const now = this.clock();
    const isOver = sql`(${throttles.endsAt} <= ${now.toISOString()} or ${throttles.endsAt} > ${latestValidEnd(now, window).toISOString()})`;
    const rows = await this.db
      .insert(throttles)
      .values({ key: sha256(key), hits: times, endsAt: after(now, window) })
      .onConflictDoUpdate({
        target: throttles.key,
        set: {
          hits: sql`case when ${isOver} then 0 else ${throttles.hits} end + excluded.hits`,
          endsAt: sql`case when ${isOver} then excluded.ends_at else ${throttles.endsAt} end`,
        },
      })
      .returning();
    return only(rows);
  }

  async forgetPast(): Promise<void> {
    const now = this.clock();
    await this.db
      .delete(throttles)
      .where(or(lt(throttles.endsAt, now), gt(throttles.endsAt, latestValidEnd(now, LONGEST_WINDOW))));
  }
}
