import { certificateRefusal, logIn, notificationsFor, operationRefusal } from '../../../domain/admission.ts';
import { isXmlRefusal } from '../../../domain/diagnosis/explain-request.ts';
import { outcomeOf, RETURN_CODES, type ReturnCode } from '../../../domain/return-codes.ts';
import { conditionsOn, FAULT_REFUSALS } from '../conditions/on-call.ts';
import { toLoggedBody } from '../log/log-writer.ts';
import type { Fault, RequestHeader, SoapRequest } from '../soap/request.ts';
import { responseFrame, writeFault, writeHeader, writePingOutput, writeReturnCode } from '../soap/write-response.ts';
import type { Reply } from './call.ts';
import { type Group, type Performance, performOperation, type Turn } from './perform-operation.ts';

interface Answered extends Reply {
  code: ReturnCode;
  alert?: boolean | undefined;
  detail?: string;
}

export function faultReply(fault: Fault): Answered {
  return { status: fault.status ?? 500, xml: writeFault(fault), code: fault.returnCode, detail: fault.detail };
}

function loginRefusal(group: Group, { user, preparation }: Turn): ReturnCode | undefined {
  if (preparation.stranger) return preparation.stranger;
  if (group.account.suspended) return 'NMVS_FE_AU_02';
  const { refusal, wrongPasswords } = logIn(user, preparation.passwordIsRight === true);
  if (wrongPasswords !== user.wrongPasswords) group.changeUser(user, { wrongPasswords });
  return refusal;
}

async function* followedBy(pieces: AsyncIterable<string>, end: string): AsyncGenerator<string> {
  yield* pieces;
  yield end;
}

function answerRequest(
  group: Group,
  turn: Turn,
  request: SoapRequest,
  header: RequestHeader,
  barred: ReturnCode | undefined,
): Answered {
  const { account, now } = group;
  const { user, nmvsTrxId } = turn;
  const shutOut = barred ?? loginRefusal(group, turn);
  const refusal = shutOut ?? operationRefusal(user, account, request.operation, now);
  const done: Performance = refusal ? { code: refusal } : performOperation(group, turn, request);
  const notifications = shutOut ? [] : notificationsFor(user, account, now);
  const [opening, closing] = responseFrame(request.operation, turn.address.version);
  const writtenHeader = writeHeader(header, { nmvsTrxId, timestamp: now.toISOString() }, notifications, done.reqType);
  const start = `${opening}${writtenHeader}<ns1:Body>${done.content ?? ''}`;
  const end = `${writeReturnCode(done, nmvsTrxId)}</ns1:Body>${closing}`;
  const xml = done.moreContent ? { xml: start, more: followedBy(done.moreContent, end) } : { xml: start + end };
  return { status: 200, code: done.code, alert: done.alert, ...xml };
}

function answer(group: Group, turn: Turn, barred: ReturnCode | undefined): Answered {
  const { request, fault } = turn.reading;
  if (request?.header) return answerRequest(group, turn, request, request.header, barred);
  // Neither a ping's response nor an unreadable request's has a place for a return code.
  if (barred)
    return {
      ...faultReply({
        soapCode: barred.startsWith('NMVS_TE') ? 'Receiver' : 'Sender',
        returnCode: barred,
        detail: RETURN_CODES[barred],
      }),
      detail: undefined,
    };
  if (!request) return faultReply(fault);
  const xml = responseFrame(request.operation, turn.address.version).join(writePingOutput(request.pingText ?? ''));
  return { status: 200, code: 'NMVS_SUCCESS', xml };
}

/** Answers one call of a group and adds it to the log. */
export function answerCall(group: Group, turn: Turn): Reply {
  const { number, nmvsTrxId, clues, preparation, fault } = turn;
  const conditions = conditionsOn(group, turn);
  const barred = (fault && FAULT_REFUSALS[fault.fault]) ?? certificateRefusal(turn.certificate, group.now);
  const reply = answer(group, turn, barred);
  const row = {
    number,
    nmvsTrxId,
    at: group.now,
    version: turn.address.version,
    operation: clues.operation,
    clientTrxId: clues.clientTrxId,
    softwareName: clues.softwareName ?? null,
    softwareVersion: clues.softwareVersion ?? null,
    returnCode: reply.code,
    outcome: outcomeOf(reply.code, reply.alert === true),
    detail: reply.detail?.replaceAll('\0', '␀') ?? null,
    itemCount: turn.reading.request?.packCount ?? 0,
    sentPacks: group.log.hasItems(number) || clues.packs.length === 0 ? null : [...clues.packs],
    bulkNumber: preparation.result?.bulk.number ?? null,
    conditions: conditions.length > 0 ? conditions : null,
  };
  const response = toLoggedBody(reply.xml, reply.more !== undefined);
  group.log.addCall(row, { request: turn.loggedBody, response, faultExcerpt: turn.faultExcerpt }, turn.setIds);
  if (turn.mayHoldPlaceholder || preparation.stranger || isXmlRefusal(reply.code))
    group.log.queueDiagnosis('REQUEST', number);
  return { ...reply, fault };
}
