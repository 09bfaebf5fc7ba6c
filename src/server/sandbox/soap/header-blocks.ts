import type { SaxesTagNS } from 'saxes';
import { SOAP_NAMESPACE } from '../../../domain/operations.ts';
import { LIMITS } from '../limits.ts';
import { quote, SchemaViolation } from './fault.ts';

const ADDRESSING_10 = 'http://www.w3.org/2005/08/addressing';
export const ADDRESSING_2004 = 'http://schemas.xmlsoap.org/ws/2004/08/addressing';
const OWN_ROLES = ['', `${SOAP_NAMESPACE}/role/next`, `${SOAP_NAMESPACE}/role/ultimateReceiver`];

/** What a reply needs of a request's WS-Addressing headers. */
export interface Addressing {
  namespace: string;
  messageId?: string;
}

const isAddressing = ({ uri }: SaxesTagNS): boolean => uri === ADDRESSING_10 || uri === ADDRESSING_2004;

function soapAttribute({ attributes }: SaxesTagNS, name: string): string | undefined {
  return Object.values(attributes)
    .find(({ uri, local }) => uri === SOAP_NAMESPACE && local === name)
    ?.value.trim();
}

/** A block with the role `none`, or with the role of another node, is not processed. */
const isForSandbox = (tag: SaxesTagNS): boolean => OWN_ROLES.includes(soapAttribute(tag, 'role') ?? '');

export function checkHeaderBlock(tag: SaxesTagNS): void {
  const header = `The header ${quote(tag.name)}`;
  if (!tag.uri) throw new SchemaViolation(`${header} is in no namespace. Allowed: headers that have a namespace.`);
  for (const name of ['mustUnderstand', 'relay']) {
    const value = soapAttribute(tag, name) ?? 'false';
    if (!/^(true|false|1|0)$/.test(value))
      throw new SchemaViolation(`${header} has ${name}=${quote(value)}. Allowed: true, false, 1 or 0.`);
  }
  if (/true|1/.test(soapAttribute(tag, 'mustUnderstand') ?? '') && isForSandbox(tag) && !isAddressing(tag)) {
    throw new SchemaViolation(`${header} is marked mustUnderstand. Allowed: that mark on WS-Addressing headers only.`, {
      soapCode: 'MustUnderstand',
      notUnderstood: { uri: tag.uri, local: tag.local },
    });
  }
}

/** Reads on after a violation, because a fault also names the request that it answers. Depth 3 is a header block. */
export class AddressingReader {
  addressing: Addressing | undefined;
  #messageId: string | undefined;

  open(tag: SaxesTagNS, depth: number): void {
    if (depth !== 3 || !isAddressing(tag) || !isForSandbox(tag)) return;
    this.addressing ??= { namespace: tag.uri };
    if (tag.local === 'MessageID') this.#messageId = '';
  }

  text(text: string, depth: number): void {
    if (depth !== 3 || this.#messageId === undefined) return;
    this.#messageId += text;
    if (this.#messageId.length <= LIMITS.messageIdLength) return;
    this.#messageId = undefined;
    throw new SchemaViolation(`The header MessageID is too long. Allowed: ${LIMITS.messageIdLength} characters.`);
  }

  close(depth: number): void {
    if (depth !== 3 || !this.addressing || this.#messageId === undefined) return;
    this.addressing.messageId ??= this.#messageId.trim();
    this.#messageId = undefined;
  }
}
