/** PostgreSQL's classes for connections, resources (a full disk), shutdown and I/O, and its code for read-only; then the network's own codes. */
const OUTAGE_CODE = /^(08|53|57P|58|25P03|25006|ECONN|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)/;
/** The driver gives these no code. */
const OUTAGE_MESSAGE = /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered)/;

/** Whether a statement failed because the database is unavailable, full or read-only, and not because of a bug. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = 'code' in error ? String(error.code) : '';
  return OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message) || isOutage(error.cause);
}
