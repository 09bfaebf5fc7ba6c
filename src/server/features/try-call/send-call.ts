// The portal hands the request to the code that the sandbox's ports use, so it needs no network and no certificate.
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import type { SendRequest } from '../../../contract/try-call.ts';
import { addressOf } from '../../../domain/soap/address-of.ts';
import { ThrottledError } from '../../platform/abuse-guards/throttle.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Call, CallRequest } from '../../sandbox/calls/call.ts';
import type { CallIntake } from '../../sandbox/calls/call-intake.ts';
import { NoCapacityError } from '../../sandbox/capacity.ts';
import { hasLogin, packCountOf } from '../../sandbox/messages/command.ts';
import { BodyText } from '../../sandbox/soap/body-text.ts';
import { readRequest } from '../../sandbox/soap/read-request.ts';
import { toCallRequest } from '../../sandbox/soap/soap-call.ts';
import { findFirstUser, findOwnUser, findSandboxUserById, hasExpired, type SandboxUser } from '../../sandbox/users.ts';
import { assertMaySend } from './assert-may-send.ts';
import { writeRequest } from './write-request.ts';

/** The reader lets other calls run between two blocks. */
const BLOCK_BYTES = 64 * 1024;

async function readXml(xml: string): Promise<CallRequest> {
  const bytes = Buffer.from(xml);
  const blocks = Array.from({ length: Math.ceil(bytes.length / BLOCK_BYTES) }, (_, block) =>
    bytes.subarray(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES),
  );
  const [address, text] = [addressOf(xml), new BodyText(blocks, 'utf-8')];
  return toCallRequest(address, text, await readRequest(text, address));
}

async function chosenUser({ db, clock }: Platform, accountId: string, userId?: string): Promise<SandboxUser> {
  const user = await (userId ? findOwnUser(db, accountId, userId, clock()) : findFirstUser(db, accountId));
  if (!user) throw new ApiError(409, MESSAGES.noSandboxAccount);
  return user;
}

/** A request that names one of the company's users is sent as that user. */
async function senderOf({ db, clock }: Platform, chosen: SandboxUser, { command }: CallRequest): Promise<SandboxUser> {
  const named = hasLogin(command) ? await findSandboxUserById(db, command.header.userId) : undefined;
  return named?.accountId === chosen.accountId && !hasExpired(named, clock()) ? named : chosen;
}

async function execute({ quota, capacity, calls }: CallIntake, call: Call): Promise<string> {
  const { accountId, userId } = call.owner;
  const wait = quota.secondsToWait(accountId);
  if (wait > 0) throw new ThrottledError(wait);
  const reservation = capacity.reserve(accountId);
  try {
    reservation.hold('calls', 1);
    await quota.count(accountId, packCountOf(call.command));
    const committed = await calls.execute(call, reservation);
    if (!committed) throw new ApiError(409, `The sandbox user ${userId} was deleted before the call was sent.`);
    return committed.outcome.nmvsTrxId;
  } catch (error) {
    throw error instanceof NoCapacityError ? new ApiError(503, error.message) : error;
  } finally {
    reservation.release();
  }
}

/** Gives the call's NMVSTrxId. */
export async function sendCall(
  platform: Platform,
  intake: CallIntake,
  accountId: string,
  body: SendRequest,
): Promise<string> {
  if (body.xml !== undefined && (body.operation || body.ticket || body.packs?.length))
    throw invalidInput({ xml: 'Send either xml, or an operation with its packs.' });
  if (body.xml?.trim() === '') throw invalidInput({ xml: MESSAGES.required });
  const chosen = await chosenUser(platform, accountId, body.userId);
  const request = await readXml(body.xml ?? writeRequest(body, chosen));
  const user = await senderOf(platform, chosen, request);
  await assertMaySend(platform.db, user, request);
  // Its password is checked, and a wrong one does not lock the user.
  if (request.command.kind === 'changePassword') await platform.throttle.hit('guessesFromAnywhere', user.userId);
  return execute(intake, { ...request, owner: { accountId, userId: user.userId }, sentByPortal: true });
}
