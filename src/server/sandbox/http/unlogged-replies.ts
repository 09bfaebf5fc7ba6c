// Replies to calls that were not committed. These calls have no row in the supplier's log.

import { RATE_LIMITS } from '../../platform/abuse-guards/throttle.ts';
import { isOutage } from '../../platform/database/outage.ts';
import { CommitUnknownError } from '../../platform/transact.ts';
import type { CallRequest, Reply } from '../calls/call.ts';
import { faultReply } from '../soap/write-fault.ts';
import { newTransactionId } from '../transaction-id.ts';

export const overloadReply = (detail: string): Reply =>
  faultReply({ soapCode: 'Receiver', returnCode: 'NMVS_TE_TX_03', status: 503, detail });

export const OVER_QUOTA = overloadReply(
  `This supplier has used up its quota; Retry-After gives the seconds to wait. Allowed: ${RATE_LIMITS.sandboxCalls.hits} calls a minute, and ${RATE_LIMITS.sandboxItems.hits} calls and items of bulks a day.`,
);

export function failureReply(error: unknown, call?: CallRequest): Reply {
  // NMVS_TE_REQ_01 tells the client to send the call again. That is safe only if the call cannot have taken effect.
  const code = isOutage(error) && !(error instanceof CommitUnknownError) ? 'NMVS_TE_REQ_01' : 'NMVS_ERROR';
  if (!call)
    return faultReply({ soapCode: 'Receiver', returnCode: code, detail: 'The sandbox could not store this call.' });
  return call.replyWriter.write({ code, nmvsTrxId: newTransactionId(0), at: new Date(), notifications: [] }).reply;
}
