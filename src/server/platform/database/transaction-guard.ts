// A statement on the outer handle cannot run while its caller's own transaction is open. The embedded database has
// one connection, so it would wait without end. PostgreSQL would run it outside the transaction, or use up the pool.
import { AsyncLocalStorage } from 'node:async_hooks';

const transactions = new AsyncLocalStorage<{ isOpen: boolean }>();

export function assertOutsideTransaction(): void {
  if (transactions.getStore()?.isOpen)
    throw new Error('The outer database handle was used inside a transaction. Use the transaction’s `tx`.');
}

/** Marks all that `work` calls as inside a transaction. A timer that it starts is free again once `work` has ended. */
export async function insideTransaction<T>(work: () => Promise<T>): Promise<T> {
  const transaction = { isOpen: true };
  try {
    return await transactions.run(transaction, work);
  } finally {
    transaction.isOpen = false;
  }
}
