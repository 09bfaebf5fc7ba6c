import { eq } from 'drizzle-orm';
import type { z } from 'zod';
import { ApiError } from '../../../contract/errors.ts';
import type { teamRoutes } from '../../../contract/team.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import { hashAcceptablePassword } from '../accounts/acceptable-password.ts';
import { lockCompany } from '../accounts/lock-company.ts';
import { addUser } from '../accounts/save-account.ts';
import { suppliers } from '../accounts/tables.ts';
import { isOpen, recordTeamChange } from './invitations.ts';
import { type Invitation, invitations } from './tables.ts';

export async function findInvitation(db: Db, token: string, now: Date): Promise<Invitation & { companyName: string }> {
  const [row] = await db
    .select({ invitation: invitations, supplier: suppliers })
    .from(invitations)
    .innerJoin(suppliers, eq(suppliers.id, invitations.supplierId))
    .where(eq(invitations.tokenHash, sha256(token)));
  if (!row || !isOpen(row.invitation, now))
    throw new ApiError(400, 'This invitation has expired, has been used, or was withdrawn or replaced.', {
      reason: 'token_invalid',
    });
  if (row.supplier.deactivatedAt)
    throw new ApiError(403, 'The company that invited you has been deactivated.', { reason: 'inactive_sws' });
  return { ...row.invitation, companyName: row.supplier.companyName };
}

/** The link proves the address, so the person is confirmed at once. The open invitation has held its place in the team. */
export async function acceptInvitation(
  { clock, db, transact }: Platform,
  form: z.output<typeof teamRoutes.accept.body>,
): Promise<{ email: string }> {
  const { supplierId } = await findInvitation(db, form.token, clock());
  const passwordHash = await hashAcceptablePassword(form.password);
  return transact(async (transaction) => {
    const { tx, now } = transaction;
    await lockCompany(tx, supplierId);
    const { id, email, role } = await findInvitation(tx, form.token, now);
    const place = { supplierId, email, passwordHash, role, isContact: false, confirmedAt: now };
    const user = await addUser(transaction, form, place);
    if (!user)
      throw new ApiError(
        409,
        `${email} already has an account. First leave that company in your profile, or withdraw its registration on the sign-in page. This invitation stays valid.`,
        { reason: 'account_existed' },
      );
    await tx.delete(invitations).where(eq(invitations.id, id));
    recordTeamChange(transaction, user, 'team.joined', { role });
    return { email };
  });
}
