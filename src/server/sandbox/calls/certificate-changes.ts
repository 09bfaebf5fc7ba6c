import type { Transaction } from '../../platform/transact.ts';
import {
  type ClientCertificate,
  type PreparedCertificate,
  replaceOthers,
  storeCertificate,
  storeSuccessor,
} from '../pki/issue-certificate.ts';

/** What the calls of one transaction do to an account's certificates. A call sees what the calls before it did. */
export class CertificateChanges {
  /** For each user, the fingerprint of the certificate that has replaced all others. */
  readonly #survivors = new Map<string, string>();
  readonly #writes: ((transaction: Transaction) => Promise<void>)[] = [];

  constructor(private readonly accountId: string) {}

  isReplaced({ userId, fingerprint, replaced }: ClientCertificate): boolean {
    return replaced || (this.#survivors.get(userId) ?? fingerprint) !== fingerprint;
  }

  /** A successor's first use proves that its reply arrived, and so ends the user's other certificates. */
  noteUse({ userId, fingerprint, awaitsFirstUse }: ClientCertificate): void {
    if (!awaitsFirstUse || this.#survivors.has(userId)) return;
    this.#survivors.set(userId, fingerprint);
    this.#writes.push((transaction) => replaceOthers(transaction, this.accountId, { userId, fingerprint }));
  }

  addReplacement(certificate: PreparedCertificate): void {
    this.#survivors.set(certificate.row.userId, certificate.row.fingerprint);
    this.#writes.push((transaction) => storeCertificate(transaction, this.accountId, certificate));
  }

  addSuccessor(certificate: PreparedCertificate): void {
    this.#writes.push((transaction) => storeSuccessor(transaction, this.accountId, certificate));
  }

  async store(transaction: Transaction): Promise<void> {
    for (const write of this.#writes) await write(transaction);
  }
}
