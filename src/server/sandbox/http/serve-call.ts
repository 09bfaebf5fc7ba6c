import type { ServerResponse } from 'node:http';
import type { TLSSocket } from 'node:tls';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import { ThrottledError } from '../../platform/abuse-guards/throttle.ts';
import { TOO_SLOW } from '../../platform/network/sending-pace.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Call, CallOwner, CallRequest } from '../calls/call.ts';
import type { CallIntake } from '../calls/call-intake.ts';
import { NoCapacityError, type Reservation } from '../capacity.ts';
import { LIMITS } from '../limits.ts';
import { packCountOf } from '../messages/command.ts';
import type { Address } from '../soap/envelope-checker.ts';
import { toCallRequest } from '../soap/soap-call.ts';
import { newTransactionId } from '../transaction-id.ts';
import { readSoapRequest } from './read-soap-request.ts';
import { sendReply, sendSentence } from './send-reply.ts';
import { findOwnerOfTanCall } from './tan-call-owner.ts';
import { failureReply, OVER_QUOTA, overloadReply } from './unlogged-replies.ts';

/** How a call ended, for the metrics. */
type End = 'answered' | 'no_certificate' | 'busy' | 'over_quota' | 'too_slow' | 'broken_off' | 'failed';

/** Callers without a certificate share one supplier's part of the capacity, and may send only small requests. */
const STRANGERS = { id: 'strangers', bodyBytes: LIMITS.ordinaryBodyBytes };

/** `socket.authorized` is not used, because it is true for a resumed TLS 1.3 session that never showed a certificate. */
const fingerprints = new WeakMap<TLSSocket, string | undefined>();
function fingerprintOf({ req }: ServerResponse): string | undefined {
  const socket = req.socket as TLSSocket;
  if (!fingerprints.has(socket)) fingerprints.set(socket, socket.getPeerX509Certificate()?.fingerprint256);
  return fingerprints.get(socket);
}

/** Answers a request that belongs to no account, and so is not logged. */
async function answerStranger(response: ServerResponse, request: CallRequest, code: ReturnCode): Promise<End> {
  const outcome = { code, nmvsTrxId: newTransactionId(0), at: new Date(), notifications: [] };
  await sendReply(response, request.replyWriter.write(outcome).reply);
  return 'no_certificate';
}

/** Finds out whose call a POST is, keeps it within the limits, and answers it. */
export class CallServer {
  constructor(
    private readonly platform: Platform,
    private readonly intake: CallIntake,
  ) {}

  async serve(response: ServerResponse, address: Address, reqId: string): Promise<End> {
    const fingerprint = fingerprintOf(response);
    let reservation: Reservation | undefined;
    let request: CallRequest | undefined;
    try {
      const owner = fingerprint ? await this.intake.authenticator.findOwner(fingerprint) : undefined;
      if (!owner && address.service !== 'Pki') return this.#refuseCertificate(response);
      if (owner && (await this.#refuseOverQuota(response, owner))) return 'over_quota';
      reservation = this.intake.capacity.reserve(owner?.accountId ?? STRANGERS.id);
      reservation.hold('calls', 1);
      const limit = owner ? undefined : STRANGERS.bodyBytes;
      const received = await readSoapRequest(response, address, reservation, limit);
      if (received === 'too_slow') sendSentence(response.setHeader('connection', 'close'), 408, TOO_SLOW);
      if (typeof received === 'string') return received;
      request = toCallRequest(address, received.xml, received.reading);
      return await this.#answer(response, request, owner, reservation);
    } catch (err) {
      return await this.#answerError(response, request, err, reqId);
    } finally {
      reservation?.release();
    }
  }

  async #answer(
    response: ServerResponse,
    request: CallRequest,
    owner: CallOwner | undefined,
    reservation: Reservation,
  ): Promise<End> {
    const { command } = request;
    if (command.kind === 'certificateByTan') {
      const ip = response.req.socket.remoteAddress ?? '';
      const found = await findOwnerOfTanCall(this.platform, command.header, ip, owner);
      if (!found) return answerStranger(response, request, 'NMVS_FE_AU_01');
      if (await this.#refuseOverQuota(response, found.owner)) return 'over_quota';
      return this.#execute(response, { ...request, ...found }, reservation);
    }
    if (owner) return this.#execute(response, { owner, ...request }, reservation);
    if (command.kind === 'unreadable') return answerStranger(response, request, command.returnCode);
    return this.#refuseCertificate(response);
  }

  async #execute(response: ServerResponse, call: Call, reservation: Reservation): Promise<End> {
    await this.intake.quota.count(call.owner.accountId, packCountOf(call.command));
    const committed = await this.intake.calls.execute(call, reservation);
    if (!committed) return this.#refuseCertificate(response);
    await sendReply(response, committed.reply, committed.delivery);
    return 'answered';
  }

  async #refuseOverQuota(response: ServerResponse, { accountId }: CallOwner): Promise<boolean> {
    const wait = this.intake.quota.secondsToWait(accountId);
    if (wait > 0) await sendReply(response.setHeader('retry-after', wait), OVER_QUOTA);
    return wait > 0;
  }

  #refuseCertificate(response: ServerResponse): End {
    const cause = fingerprintOf(response)
      ? 'The client certificate was not issued by this sandbox, or its sandbox user has expired or been deleted'
      : 'No client certificate was presented';
    const { publicUrl } = this.platform.config;
    sendSentence(
      response,
      403,
      `${cause}; fetch yours at ${publicUrl}/pki, or make a user at ${publicUrl}/portal/sandbox?view=users.`,
    );
    return 'no_certificate';
  }

  async #answerError(
    response: ServerResponse,
    request: CallRequest | undefined,
    err: unknown,
    reqId: string,
  ): Promise<End> {
    const { log } = this.platform;
    if (err instanceof NoCapacityError) {
      await sendReply(response.setHeader('retry-after', 1), overloadReply(err.message));
      return 'busy';
    }
    if (err instanceof ThrottledError && request) {
      await answerStranger(response.setHeader('retry-after', err.retryAfterSeconds), request, 'NMVS_TE_TX_03');
      return 'over_quota';
    }
    if (response.headersSent) {
      log.warn({ err, reqId }, 'A sandbox answer was broken off');
      return 'broken_off';
    }
    log.error({ err, reqId }, 'A sandbox call failed');
    await sendReply(response, failureReply(err, request));
    return 'failed';
  }
}
