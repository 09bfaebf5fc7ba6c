import { sql } from 'drizzle-orm';
import { SECOND } from '../../../domain/time.ts';
import type { Db } from './database.ts';
import { isOutage } from './outage.ts';

const ANSWER_WITHIN = 5 * SECOND;
/** Anyone may ask for readiness, so the result of a successful write is reused for this long. */
const REUSE_WRITE_FOR = SECOND;

/** Finds out whether the database would store a call now. */
export class DatabaseHealth {
  #writing: Promise<void> | undefined;
  #wroteAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly db: Db) {}

  /** A sentence that says what is wrong, or undefined. A database that hangs counts as unavailable. */
  problem(): Promise<string | undefined> {
    return new Promise((resolve) => {
      const deadline = setTimeout(resolve, ANSWER_WITHIN, 'The database does not answer.');
      this.#check().then((problem) => {
        clearTimeout(deadline);
        resolve(problem);
      });
    });
  }

  async #check(): Promise<string | undefined> {
    const { rows } = await this.db
      .execute(sql`select current_setting('transaction_read_only') = 'on' as "isReadOnly"`)
      .catch(() => ({ rows: [] }));
    if (!rows[0]) return 'The database does not answer.';
    try {
      if (rows[0].isReadOnly || performance.now() > this.#wroteAt + REUSE_WRITE_FOR) {
        this.#writing ??= this.#write().finally(() => {
          this.#writing = undefined;
        });
        await this.#writing;
      }
      return undefined;
    } catch (error) {
      if (rows[0].isReadOnly) return 'The database is read-only.';
      return isOutage(error) ? 'The database cannot write; its disk may be full.' : 'The database refuses to write.';
    }
  }

  /** Writes 256 KB and frees them again. A small change would not notice a full disk, because it needs no new space. */
  async #write(): Promise<void> {
    await this.db.transaction(async (tx) => {
      await tx.execute(sql`create temporary table if not exists readiness (filler text) on commit delete rows`);
      await tx.execute(sql`insert into readiness select repeat('x', 1000) from generate_series(1, 256)`);
    });
    this.#wroteAt = performance.now();
  }
}
