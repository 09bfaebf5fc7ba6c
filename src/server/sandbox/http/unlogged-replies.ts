// Answers to calls that were not committed, and so have no row in the supplier's log.

import { RATE_LIMITS } from '../../platform/abuse-guards/throttle.ts';
import { isOutage } from '../../platform/database/outage.ts';
import { CommitUnknownError } from '../../platform/transact.ts';
import { faultReply } from '../calls/answer-call.ts';
import type { Reply } from '../calls/call.ts';
import type { Address } from '../soap/envelope-checker.ts';
import type { Reading } from '../soap/read-request.ts';
import { responseFrame, writeHeader, writeReturnCode } from '../soap/write-response.ts';
import { newTransactionId } from '../transaction-id.ts';

export const tooMany = (detail: string): Reply =>
  faultReply({ soapCode: 'Receiver', returnCode: 'NMVS_TE_TX_03', status: 503, detail });

export const OVER_QUOTA = tooMany(
  `This supplier has used up its quota; Retry-After gives the seconds to wait. Allowed: ${RATE_LIMITS.sandboxCalls.hits} calls a minute, and ${RATE_LIMITS.sandboxItems.hits} calls and items of bulks a day.`,
);

export function failureReply(error: unknown, address: Address, reading?: Reading): Reply {
  // "Send it again" is safe advice only where the call cannot have taken effect.
  const code = isOutage(error) && !(error instanceof CommitUnknownError) ? 'NMVS_TE_REQ_01' : 'NMVS_ERROR';
  const request = reading?.request;
  if (!request?.header)
    return faultReply({ soapCode: 'Receiver', returnCode: code, detail: 'The sandbox could not store this call.' });
  const stamp = { nmvsTrxId: newTransactionId(0), timestamp: new Date().toISOString() };
  const content = `${writeHeader(request.header, stamp, [])}<ns1:Body>${writeReturnCode({ code }, stamp.nmvsTrxId)}</ns1:Body>`;
  return { status: 200, xml: responseFrame(request.operation, address.version).join(content) };
}
