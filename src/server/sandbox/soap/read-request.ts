import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { LIMITS } from '../limits.ts';
import type { Ping, UserCommand } from '../messages/command.ts';
import { type Address, EnvelopeChecker, EnvelopeViolation } from './envelope-checker.ts';
import type { Fault } from './fault.ts';
import { SchemaViolation } from './schema-checker.ts';

export type Reading =
  { command: UserCommand | Ping; fault?: undefined } | { command?: undefined; fault: Fault; faultOffset?: number };

/** V8 keeps an instance of a subclass fast when handlers are added to it. A plain SaxesParser would become a slow dictionary. */
class Parser extends SaxesParser<{ xmlns: true; forceXMLVersion: true; defaultXMLVersion: '1.0' }> {}

class NotWellFormed extends Error {}

/**
 * Streams a request through the checks of envelope and schema. Malformed XML is reported even after a schema violation.
 * `onItems` gets the number of bulk items read so far. It can throw to stop the reading.
 */
export async function readRequest(
  pieces: Iterable<string>,
  address: Address,
  onItems?: (count: number) => void,
): Promise<Reading> {
  const parser = new Parser({ xmlns: true, forceXMLVersion: true, defaultXMLVersion: '1.0' });
  const envelope = new EnvelopeChecker(address);
  const openNames: string[] = [];
  let violation: Reading | undefined;
  let attributeCount = 0;
  let lastTagAt = 0;

  const where = (): string => `Line ${parser.line}, column ${parser.column}`;
  const refuse = (problem: string): never => {
    throw new NotWellFormed(`${where()}: ${problem}`);
  };
  function note(error: unknown): void {
    if (!(error instanceof SchemaViolation)) throw error;
    const soapCode = error instanceof EnvelopeViolation ? error.soapCode : 'Sender';
    violation = {
      fault: { soapCode, returnCode: 'NMVS_TE_XM_02', detail: `${where()}: ${error.message}` },
      faultOffset: parser.position,
    };
  }
  function check(step: () => void): void {
    try {
      if (!violation) step();
    } catch (error) {
      note(error);
    }
  }
  const onText = (text: string): void => check(() => envelope.text(text, openNames.length));

  parser.on('error', ({ message }) => {
    // The parser's message may repeat what it read.
    if (openNames.some((name) => /passw/i.test(name)))
      refuse('the password is not well-formed. Write & as &amp; and < as &lt;, and close the element.');
    refuse(
      `${message
        .replace(/^\d+:\d+: /, '')
        .replace(/\.$/, '')
        .slice(0, 200)}. Allowed: well-formed XML 1.0, with & written as &amp; and < as &lt;.`,
    );
  });
  parser.on('doctype', () => refuse('a DOCTYPE is not allowed in a SOAP message.'));
  parser.on('attribute', () => {
    if (++attributeCount > LIMITS.attributes)
      refuse(`an element has too many attributes. Allowed: ${LIMITS.attributes}.`);
  });
  parser.on('opentag', (tag) => {
    attributeCount = 0;
    lastTagAt = parser.position;
    if (openNames.push(tag.local) > LIMITS.depth)
      refuse(`elements are nested too deeply. Allowed: ${LIMITS.depth} levels.`);
    check(() => envelope.open(tag, openNames.length));
  });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('closetag', () => {
    check(() => envelope.close(openNames.length));
    openNames.pop();
  });

  try {
    let start = 0;
    for (const piece of pieces) {
      // Lets other calls run between the pieces.
      if (start > 0) await setImmediate();
      if (start - lastTagAt > LIMITS.smallBodyBytes)
        refuse(`a text, tag or comment is too long. Allowed: ${LIMITS.smallBodyBytes} characters.`);
      parser.write(piece);
      onItems?.(envelope.itemCount);
      start += piece.length;
    }
    parser.close();
  } catch (error) {
    if (!(error instanceof NotWellFormed)) throw error;
    return {
      fault: { soapCode: 'Sender', returnCode: 'NMVS_TE_XM_01', detail: error.message },
      faultOffset: lastTagAt,
    };
  }
  return violation ?? { command: envelope.command() };
}
