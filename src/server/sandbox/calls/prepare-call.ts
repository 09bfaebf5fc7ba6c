import type { Platform } from '../../platform/platform.ts';
import { type FoundBulk, findBulk } from '../bulks/find-bulk.ts';
import { stageBulk } from '../bulks/stage-bulk.ts';
import type { Reservation } from '../capacity.ts';
import { LIMITS } from '../limits.ts';
import type { UserCommand } from '../messages/command.ts';
import type { ProductList } from '../messages/outcome.ts';
import type { Authentication } from './authenticator.ts';
import type { Call } from './call.ts';
import { checkPasswordChange, type PasswordChange } from './check-password-change.ts';
import { findProducts } from './find-products.ts';
import { type CertificateOrder, orderSuccessor } from './order-certificate.ts';

/** The results of the slow work that a command needs. It is done before the account is locked. */
interface Preparation {
  passwordChange?: PasswordChange;
  certificateOrder?: CertificateOrder;
  productList?: ProductList;
  stagedBulkId?: string | undefined;
  foundBulk?: FoundBulk | undefined;
  /** The size of the part of the reply that is already written. */
  replyBytes?: number;
}

export interface PreparedCall extends Call, Preparation {
  /** Missing if the command carries no login, or a TAN with the right login. */
  authentication?: Authentication;
}

async function prepareResult(
  { db }: Platform,
  { owner, replyWriter }: Call,
  { operation, ticket }: UserCommand & { kind: 'bulkResult' },
  reservation: Reservation,
): Promise<Preparation> {
  const foundBulk = await findBulk(db, owner, operation, ticket);
  if (!foundBulk?.result) return { foundBulk };
  if (foundBulk.bulk.total > LIMITS.ordinaryPacks) reservation.hold('results', 1);
  return { foundBulk, replyBytes: await replyWriter.prepareResult(foundBulk.result) };
}

async function prepareProducts(
  { db }: Platform,
  { owner, replyWriter }: Call,
  { codes }: UserCommand & { kind: 'masterData' },
  reservation: Reservation,
): Promise<Preparation> {
  const productList = await findProducts(db, owner.accountId, codes);
  if (productList.isLarge) reservation.hold('results', 1);
  return { productList, replyBytes: await replyWriter.prepareResult(productList) };
}

/** Only for a caller whose password is right, so that no other caller can cause this work. */
export async function prepareCommand(
  platform: Platform,
  call: Call,
  command: UserCommand,
  reservation: Reservation,
): Promise<Preparation> {
  switch (command.kind) {
    case 'bulk':
      return { stagedBulkId: await stageBulk(platform, command) };
    case 'bulkResult':
      return prepareResult(platform, call, command, reservation);
    case 'changePassword':
      return { passwordChange: await checkPasswordChange(platform.db, command) };
    case 'masterData':
      return prepareProducts(platform, call, command, reservation);
    case 'renewCertificate':
      return { certificateOrder: await orderSuccessor(platform, call.owner) };
    default:
      return {};
  }
}
