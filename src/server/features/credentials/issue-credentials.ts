import { ApiError } from '../../../contract/errors.ts';
import { CLIENT_LOGIN_ID } from '../../../domain/operations.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../../sandbox/account.ts';
import {
  addFirstUser,
  findFirstUser,
  lockUser,
  newInitialPassword,
  newTan,
  updateSandboxUser,
  withPassword,
} from '../../sandbox/users.ts';
import { accountOfUser, type User } from '../accounts/account.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { recordActivity } from '../accounts/record-activity.ts';

function mailPassword(
  transaction: Transaction,
  { sandboxUrl }: Config,
  user: User,
  userId: string,
  password: string,
): void {
  mailUser(transaction, user, 'Your sandbox credentials', [
    'Your software sends these credentials with every request to the sandbox (Shared-Int-1).',
    {
      facts: [
        ['Client login ID', CLIENT_LOGIN_ID],
        ['User ID', userId],
        ['Initial password', password],
        ['Sandbox address', sandboxUrl],
      ],
    },
    'This password is valid for 60 days. Change it with G445. The new password is then valid for 90 days. Your software also needs a client certificate. The TAN to download the certificate is sent in a separate e-mail.',
  ]);
}

function mailTan(transaction: Transaction, { publicUrl }: Config, user: User, userId: string, tan: string): void {
  mailUser(transaction, user, 'The TAN for your client certificate', [
    `To download the client certificate of the sandbox user ${userId}, enter this TAN together with that user ID and its password. You can use the TAN only once.`,
    { facts: [['TAN', tan]] },
    { button: 'Download the certificate', url: `${publicUrl}/pki` },
  ]);
}

export async function requestUsername({ config, transact }: Platform, caller: SupplierCaller): Promise<void> {
  const [password, tan] = await Promise.all([newInitialPassword(), newTan()]);
  await transact(async (transaction) => {
    const { tx } = transaction;
    await lockAccount(tx, caller.supplierId);
    const existing = await findFirstUser(tx, caller.supplierId);
    if (existing)
      throw new ApiError(
        409,
        `Your company already has the sandbox username ${existing.userId}. You can request a new password or TAN on the Sandbox page.`,
      );
    const userId = await addFirstUser(transaction, caller.supplierId, { password, tan });
    const { user } = await accountOfUser(tx, caller.userId);
    mailPassword(transaction, config, user, userId, password.plain);
    mailTan(transaction, config, user, userId, tan.plain);
    recordActivity(transaction, caller, 'sandbox-user.created', { userId });
  });
}

export async function reissuePassword({ config, transact }: Platform, user: User, userId?: string): Promise<void> {
  const password = await newInitialPassword();
  await transact(async (transaction) => {
    const sandboxUser = await lockUser(transaction, user.supplierId, userId);
    await updateSandboxUser(
      transaction,
      sandboxUser,
      withPassword(sandboxUser, password.hash, 'initial', transaction.now),
    );
    mailPassword(transaction, config, user, sandboxUser.userId, password.plain);
    recordActivity(transaction, user, 'sandbox-user.password-reissued', { userId: sandboxUser.userId });
  });
}

export async function reissueTan({ config, transact }: Platform, user: User, userId?: string): Promise<void> {
  const tan = await newTan();
  await transact(async (transaction) => {
    const sandboxUser = await lockUser(transaction, user.supplierId, userId);
    await updateSandboxUser(transaction, sandboxUser, { tanHash: tan.hash });
    mailTan(transaction, config, user, sandboxUser.userId, tan.plain);
    recordActivity(transaction, user, 'sandbox-user.tan-reissued', { userId: sandboxUser.userId });
  });
}
