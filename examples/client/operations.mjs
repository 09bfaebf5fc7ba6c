// The operations on packs, and how each one survives an outage or a lost reply.
import { setTimeout as sleep } from 'node:timers/promises';
import { LOST_REPLY, NOT_REACHED } from './connection.mjs';
import { isTechnical } from './counter.mjs';
import { bulkBody, isUndo, packBody, textElement } from './messages.mjs';

/** The waits grow, so that thousands of tills do not overload a system that has just failed. They are in seconds. */
const RETRY_WAITS = [1.2, 2, 3, 5];
export const RESULT_WAITS = [...RETRY_WAITS, 10, 20, 30, 30];
const [SHORTEST_WAIT] = RETRY_WAITS;

/** The reason that a pack has after each change. */
const REASONS = {
  G120: 'SUPPLIED',
  G130: 'DESTROYED',
  G140: 'EXPORTED',
  G150: 'SAMPLE',
  G160: 'FREESAMPLE',
  G170: 'LOCKED',
  G180: 'STOLEN',
};

/** NMVS_TE_XM means that the request itself is wrong, so sending it again cannot help. */
const isTemporary = ({ code }) =>
  code === LOST_REPLY || code === NOT_REACHED || (isTechnical(code) && !code.startsWith('NMVS_TE_XM'));

/** After any other temporary failure, the call may have been carried out. */
const wasTurnedAway = ({ code }) => [NOT_REACHED, 'NMVS_TE_REQ_01', 'NMVS_TE_TX_03'].includes(code);

const wait = (seconds) => sleep(seconds * 1000);

async function repeatWhile(hasFailed, waits, send) {
  let answer = await send();
  for (const seconds of waits) {
    if (!hasFailed(answer)) break;
    await wait(seconds);
    answer = await send();
  }
  return answer;
}

/** A real till would keep the request in a queue, and let its user continue working. This example stops. */
function answered(answer) {
  if (isTemporary(answer)) throw new Error(`The last attempt ended with ${answer.code}. ${answer.desc}`);
  return answer;
}

/** Only for a call that does no harm if it arrives twice. */
export const callPatiently = async (connection, ...call) =>
  answered(await repeatWhile(isTemporary, RETRY_WAITS, () => connection.call(...call)));

export const verifyPack = (connection, pack) => callPatiently(connection, 'G110', packBody(pack));

/** A customer is waiting, so this tries only twice. Its answer may be a failure, which the counter must then show. */
export const verifyAtCounter = (connection, pack) =>
  repeatWhile(isTemporary, [SHORTEST_WAIT], () => connection.call('G110', packBody(pack)));

/** A change that arrives twice can raise an alert. After a failure, a verify shows whether the first one arrived. */
export async function changePack(connection, operation, pack) {
  let answer = await connection.call(operation, packBody(pack));
  for (const seconds of RETRY_WAITS) {
    if (!isTemporary(answer)) break;
    const mayHaveArrived = !wasTurnedAway(answer);
    await wait(seconds);
    if (mayHaveArrived) {
      const now = await verifyPack(connection, pack);
      if (isUndo(operation) ? now.state === 'ACTIVE' : now.reasons.includes(REASONS[operation])) return now;
      await wait(SHORTEST_WAIT);
    }
    answer = await connection.call(operation, packBody(pack));
  }
  return answered(answer);
}

/** The answer says only that the bulk was received. Its `nmvsTrxId` is the ticket for the result. */
export async function sendBulk(connection, operation, packs) {
  // A bulk that may have arrived is never sent again, because each of its packs could raise an alert.
  const send = () => connection.call(operation, bulkBody(operation, packs));
  return answered(await repeatWhile(wasTurnedAway, RETRY_WAITS, send));
}

/** Asks until the result is ready. A slow result is no reason to send the bulk again. */
export async function fetchResult(connection, operation, ticket, [firstWait, ...waits] = RESULT_WAITS) {
  const isPending = (answer) => answer.code === 'NMVS_FE_TX_02' || isTemporary(answer);
  const ask = () => connection.call(operation, textElement('RefNMVSTrxId', ticket));
  await wait(firstWait);
  const answer = await repeatWhile(isPending, waits, ask);
  if (isPending(answer)) throw new Error(`The result of ${ticket} did not come. The last answer was ${answer.code}.`);
  return answer;
}

/** Sends a bulk, and returns its result. */
export async function runBulk(connection, operation, packs) {
  const receipt = await sendBulk(connection, operation, packs);
  if (receipt.code !== 'NMVS_SUCCESS') return receipt;
  const result = await fetchResult(connection, operation === 'G195' ? 'G196' : 'G188', receipt.nmvsTrxId);
  if (operation !== 'G115') return result;

  // A same-batch bulk does not reach other markets. Only a single call can tell whether such a product is unknown.
  for (const item of result.packs.filter(({ code }) => code === 'NMVS_NC_PC_01')) {
    await wait(SHORTEST_WAIT);
    const pack = packs.find(({ serialNumber }) => serialNumber === item.serialNumber);
    const { code, state, reasons, alertId } = await verifyPack(connection, pack);
    Object.assign(item, { code, state, reasons, alertId });
  }
  return result;
}
