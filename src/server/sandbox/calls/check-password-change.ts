import { unmetPasswordRules } from '../../../domain/password-policy.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import { hashPassword, verifyPassword } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import type { UserCommand } from '../messages/command.ts';
import { findSandboxUserById } from '../users.ts';

export type PasswordChange = { refusal: ReturnCode } | { newHash: string };

/** The caller has already checked the password in the header. */
export async function checkPasswordChange(
  db: Db,
  { header, oldPassword, newPassword }: UserCommand & { kind: 'changePassword' },
): Promise<PasswordChange> {
  if (oldPassword !== header.password) return { refusal: 'NMVS_FE_AU_10' };
  if (newPassword === header.password) return { refusal: 'NMVS_FE_PMS_02' };
  for (const earlierHash of (await findSandboxUserById(db, header.userId))?.earlierPasswordHashes ?? []) {
    if (await verifyPassword(earlierHash, newPassword)) return { refusal: 'NMVS_FE_PMS_03' };
  }
  if (unmetPasswordRules(newPassword).length > 0) return { refusal: 'NMVS_FE_PMS_04' };
  return { newHash: await hashPassword(newPassword) };
}
