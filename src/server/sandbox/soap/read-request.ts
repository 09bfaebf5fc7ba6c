import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { SOAP_11_NAMESPACE } from '../../../domain/soap/xml.ts';
import { LIMITS } from '../limits.ts';
import type { Ping, UserCommand } from '../messages/command.ts';
import { WrongEncoding } from './body-text.ts';
import { type Address, EnvelopeChecker } from './envelope-checker.ts';
import { type Fault, quote, SchemaViolation } from './fault.ts';
import { type Addressing, AddressingReader } from './header-blocks.ts';

/** What the form of a reply depends on, even if the request is refused. */
export interface Dialect {
  isSoap11?: boolean;
  addressing?: Addressing | undefined;
}

export type Reading = Dialect &
  ({ command: UserCommand | Ping; fault?: undefined } | { command?: undefined; fault: Fault; faultOffset?: number });

/** V8 keeps an instance of a subclass fast when handlers are added to it. A plain SaxesParser would become a slow dictionary. */
class Parser extends SaxesParser<{ xmlns: true; forceXMLVersion: true; defaultXMLVersion: '1.0' }> {}

class NotWellFormed extends Error {}

const SECRET_ELEMENT = /passw|^tan$|passphrase|^cert$/i;
/** An unescaped character can cause nearly any of the parser's errors, but not these. */
const UNRELATED_TO_ESCAPING = /root|namespace|prefix|duplicate|XML declaration|version|encoding/;

const isInSecret = (openNames: string[]): boolean => openNames.some((name) => SECRET_ELEMENT.test(name));

function explainParserError(message: string, openNames: string[]): string {
  // The parser's message may repeat what it read.
  if (isInSecret(openNames)) {
    const secret = openNames.some((name) => /^tan$/i.test(name)) ? 'TAN' : 'password';
    return `the ${secret} is not well-formed. Write & as &amp; and < as &lt;, and close the element.`;
  }
  const problem = message
    .replace(/^\d+:\d+: |\.$/g, '')
    .slice(0, 200)
    .replace(/[\ud800-\udbff]$/, '');
  const escaping = UNRELATED_TO_ESCAPING.test(problem.replace(/:.*/s, ''))
    ? ''
    : ', with & written as &amp; and < as &lt;';
  return `${problem}. Allowed: well-formed XML 1.0${escaping}.`;
}

function explainEncoding({ message, bytes }: WrongEncoding, openNames: string[]): string {
  if (!bytes) return `wrong character encoding: ${message}.`;
  const sequence = isInSecret(openNames) ? 'a byte sequence in a password or TAN' : `the byte sequence ${bytes}`;
  const place = openNames.length === 0 || isInSecret(openNames) ? '' : ` in ${quote(openNames.at(-1) ?? '')}`;
  return `wrong character encoding: ${sequence}${place} is ${message}. Allowed: only bytes of that encoding.`;
}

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
  const envelope = new EnvelopeChecker(address, (prefix) => parser.resolve(prefix));
  const openNames: string[] = [];
  let violation: Reading | undefined;
  let isSoap11 = false;
  let header: AddressingReader | undefined;
  let isInHeader = false;
  let attributeCount = 0;
  let lastTagAt = 0;

  const where = (): string => `Line ${parser.line}, column ${parser.column}`;
  const refuse = (problem: string): never => {
    throw new NotWellFormed(`${where()}: ${problem}`);
  };
  function note(error: unknown): void {
    if (!(error instanceof SchemaViolation)) throw error;
    violation ??= {
      fault: { ...error.fault, returnCode: 'NMVS_TE_XM_02', detail: `${where()}: ${error.message}` },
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
  function onText(text: string): void {
    try {
      if (isInHeader) header?.text(text, openNames.length);
      if (!violation) envelope.text(text, openNames.length);
    } catch (error) {
      note(error);
    }
  }

  parser.on('error', ({ message }) => refuse(explainParserError(message, openNames)));
  parser.on('processinginstruction', () => refuse('a processing instruction is not allowed in a SOAP message.'));
  parser.on('doctype', () => refuse('a DOCTYPE is not allowed in a SOAP message.'));
  parser.on('attribute', ({ name, prefix, value }) => {
    // This parser trims the name of a namespace. For other parsers, it is then another namespace.
    if ((prefix === 'xmlns' || name === 'xmlns') && value !== value.trim())
      note(
        new SchemaViolation(`The namespace ${quote(value)} starts or ends with white space. Allowed: its exact name.`),
      );
    if (++attributeCount > LIMITS.attributes)
      refuse(`an element has too many attributes. Allowed: ${LIMITS.attributes}.`);
  });
  parser.on('opentag', (tag) => {
    attributeCount = 0;
    lastTagAt = parser.position;
    if (openNames.push(tag.local) > LIMITS.depth)
      refuse(`elements are nested too deeply. Allowed: ${LIMITS.depth} levels.`);
    if (openNames.length === 1) isSoap11 = tag.uri === SOAP_11_NAMESPACE;
    else if (openNames.length === 2) isInHeader = tag.local === 'Header';
    else if (isInHeader) {
      header ??= new AddressingReader();
      header.open(tag, openNames.length);
    }
    check(() => envelope.open(tag, openNames.length));
  });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('closetag', () => {
    if (isInHeader) header?.close(openNames.length);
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
    if (!(error instanceof NotWellFormed || error instanceof WrongEncoding)) throw error;
    // The parser has not read the bytes that are not valid, so it stands one column before them.
    const detail =
      error instanceof WrongEncoding
        ? `Line ${parser.line}, column ${parser.column + 1}: ${explainEncoding(error, openNames)}`
        : error.message;
    violation = { fault: { soapCode: 'Sender', returnCode: 'NMVS_TE_XM_01', detail }, faultOffset: lastTagAt };
  }
  const addressing = header?.addressing;
  return violation ? { ...violation, isSoap11, addressing } : { command: envelope.command(), addressing };
}
