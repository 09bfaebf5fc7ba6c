// These write accounts straight into the database, for tests that are about something else than getting an account.
import { randomUUID, X509Certificate } from 'node:crypto';
import { registration } from '../../src/contract/application.ts';
import type { StaffDetails } from '../../src/contract/staff.ts';
import { CERTIFICATE_LIFETIME } from '../../src/domain/admission.ts';
import { createAccount, updateUser } from '../../src/server/features/accounts/save-account.ts';
import { acceptUnreviewed } from '../../src/server/features/registration/decide-registration.ts';
import { acceptInvitation } from '../../src/server/features/staff/invitations.ts';
import { addStaff } from '../../src/server/features/staff/manage-staff.ts';
import { generatePassword } from '../../src/server/platform/crypto/secrets.ts';
import type { Platform } from '../../src/server/platform/platform.ts';
import { issueClientCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { clientCertificates } from '../../src/server/sandbox/tables.ts';
import { addFirstUser } from '../../src/server/sandbox/users.ts';
import { cheapHash } from './cheap-crypto.ts';
import { PASSWORD, registrationForm } from './portal-client.ts';

export interface SeededAccount {
  id: string;
  email: string;
  password: string;
}

/** What a SOAP client needs. */
export interface SeededSandboxUser {
  url: string;
  userId: string;
  password: string;
  cert: string;
  key: string;
  ca: string;
}

/** A confirmed supplier that is accepted in every country of its software. It has no mail and no review history. */
export async function seedSupplier({ transact }: Platform, changes: object = {}): Promise<SeededAccount> {
  const form = registration.parse(registrationForm(changes));
  const passwordHash = await cheapHash(form.password);
  return transact(async (transaction) => {
    const { user, supplier } = await createAccount(transaction, form, passwordHash);
    await updateUser(transaction, user, { confirmedAt: transaction.now });
    for (const country of new Set(form.software.map((product) => product.country))) {
      const software = form.software.filter((product) => product.country === country);
      await acceptUnreviewed(transaction, supplier.id, country, software);
    }
    return { id: supplier.id, email: form.email, password: form.password };
  });
}

/** A sandbox user with its initial password and a client certificate. */
export async function seedSandboxUser(platform: Platform, supplierId: string): Promise<SeededSandboxUser> {
  const { db, transact, keys, clock, config } = platform;
  const secret = async (plain: string) => ({ plain, hash: await cheapHash(plain) });
  const secrets = { password: await secret(generatePassword()), tan: await secret(randomUUID()) };
  const userId = await transact((transaction) => addFirstUser(transaction, supplierId, secrets));
  const authority = await loadAuthority(keys);
  const expiresAt = new Date(clock().getTime() + CERTIFICATE_LIFETIME);
  const { certificatePem: cert, keyPem: key } = await issueClientCertificate(authority, userId, expiresAt);
  const fingerprint = new X509Certificate(cert).fingerprint256;
  await db.insert(clientCertificates).values({ fingerprint, userId, expiresAt });
  return { url: config.sandboxUrl, userId, password: secrets.password.plain, cert, key, ca: authority.certificatePem };
}

/** A member of staff who has chosen a password. Without changes it is a reviewer for Belgium. */
export async function seedStaff({ transact }: Platform, changes: Partial<StaffDetails> = {}): Promise<SeededAccount> {
  const email = `${randomUUID().slice(0, 8)}@staff.example`;
  const details: StaffDetails = { email, name: 'Sam Sample', role: 'REVIEWER', countries: ['be'], ...changes };
  const passwordHash = await cheapHash(PASSWORD);
  return transact(async (transaction) => {
    const { id, token } = await addStaff(transaction, 'test', details);
    await acceptInvitation(transaction, token, passwordHash);
    return { id, email: details.email, password: PASSWORD };
  });
}
