import type { Version } from '../../../domain/operations.ts';
import { RETURN_CODES, type ReturnCode } from '../../../domain/return-codes.ts';
import type { Reply, ReplyWriter } from '../calls/call.ts';
import { LIMITS } from '../limits.ts';
import type { UserCommand } from '../messages/command.ts';
import type { CallOutcome, LongResult, OutcomeContent } from '../messages/outcome.ts';
import type { Fault } from './fault.ts';
import { toLoggedResponse } from './logged-bodies.ts';
import type { Reading } from './read-request.ts';
import { withAddressing } from './write-addressing.ts';
import { writeLongResult, writeShortContent } from './write-content.ts';
import { faultReply } from './write-fault.ts';
import { responseAround, writePingResponse } from './write-response.ts';

/** Some XML, and the pieces that follow it. */
interface StreamedXml {
  start: string;
  rest?: AsyncIterable<string>;
}

function faultOf(returnCode: ReturnCode): Fault {
  const soapCode = /^NMVS_(ERROR|FI|TI|TE_(?!XM))/.test(returnCode) ? 'Receiver' : 'Sender';
  return { soapCode, returnCode, detail: RETURN_CODES[returnCode] };
}

async function* followedBy(pieces: AsyncIterable<string>, end: string): AsyncGenerator<string> {
  yield* pieces;
  yield end;
}

/** Writes the reply to one SOAP request. */
export class SoapReplyWriter implements ReplyWriter {
  #preparedResult: StreamedXml | undefined;

  constructor(
    private readonly reading: Reading,
    private readonly version: Version,
  ) {}

  /** Writes as much of the result as the log keeps. */
  async prepareResult(result: LongResult): Promise<number> {
    const pieces = writeLongResult(result);
    let start = '';
    let piece: IteratorResult<string>;
    do {
      piece = await pieces.next();
      start += piece.value ?? '';
    } while (!piece.done && start.length <= LIMITS.loggedBodyBytes);
    this.#preparedResult = piece.done ? { start } : { start, rest: pieces };
    return start.length;
  }

  write(outcome: CallOutcome): { reply: Reply; loggedBody: Buffer } {
    const reply = this.#writeReply(outcome);
    return { reply, loggedBody: toLoggedResponse(reply) };
  }

  #writeReply(outcome: CallOutcome): Reply {
    const { reading, version } = this;
    const { command, fault, addressing } = reading;
    if (fault) return faultReply(outcome.code === fault.returnCode ? fault : faultOf(outcome.code), reading);
    // A ping's response has no place for a return code, so a refusal is a SOAP fault.
    if (command.kind === 'ping' && outcome.code !== 'NMVS_SUCCESS') return faultReply(faultOf(outcome.code), reading);
    const reply =
      command.kind === 'ping'
        ? { status: 200, body: writePingResponse(command, version) }
        : this.#writeResponse(command, outcome);
    return addressing ? { ...reply, body: withAddressing(reply.body, addressing, command.operation, version) } : reply;
  }

  #writeResponse(command: UserCommand, outcome: CallOutcome): Reply {
    const [opening, closing] = responseAround(command, this.version, outcome);
    const { start, rest } = outcome.content ? this.#writeContent(outcome.content) : { start: '' };
    if (!rest) return { status: 200, body: opening + start + closing };
    return { status: 200, body: opening + start, rest: followedBy(rest, closing) };
  }

  #writeContent(content: OutcomeContent): StreamedXml {
    if (!('result' in content)) return { start: writeShortContent(content) };
    if (!this.#preparedResult) throw new Error('prepareResult must be called before a result is written.');
    return this.#preparedResult;
  }
}
