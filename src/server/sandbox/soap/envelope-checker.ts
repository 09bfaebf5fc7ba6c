import type { SaxesTagNS } from 'saxes';
import {
  namespaces,
  OPERATIONS,
  type Operation,
  rootElement,
  type Service,
  SOAP_NAMESPACE,
  servicePath,
  type Version,
} from '../../../domain/operations.ts';
import { REQUEST_TYPES } from '../../../domain/soap/request-types.ts';
import type { Ping, UserCommand } from '../messages/command.ts';
import type { Fault } from './fault.ts';
import { quote, SchemaChecker, SchemaViolation } from './schema-checker.ts';
import { toCommand } from './to-command.ts';

export interface Address {
  service: Service;
  version: Version;
}

export class EnvelopeViolation extends SchemaViolation {
  constructor(
    message: string,
    readonly soapCode: Fault['soapCode'],
  ) {
    super(message);
  }
}

const ADDRESSING = ['http://www.w3.org/2005/08/addressing', 'http://schemas.xmlsoap.org/ws/2004/08/addressing'];
const BY_ROOT = new Map(
  OPERATIONS.filter(({ service }) => service).map((operation) => [rootElement(operation, 'Request'), operation]),
);

export function operationOfRoot(name: string): Operation | undefined {
  return BY_ROOT.get(name);
}

/** Checks the SOAP envelope, and passes the content of its Body to the schema checker. Depth 1 is the Envelope. */
export class EnvelopeChecker {
  #section: 'start' | 'Header' | 'Body' = 'start';
  #payload: { operation: Operation; checker: SchemaChecker } | undefined;

  constructor(private readonly address: Address) {}

  open(tag: SaxesTagNS, depth: number): void {
    if (depth === 1) this.#openEnvelope(tag);
    else if (depth === 2) this.#openSection(tag);
    else if (this.#section === 'Body' && depth > 3) this.#payload?.checker.open(tag);
    else if (this.#section === 'Body') this.#openPayload(tag);
    else if (depth === 3) this.#openHeaderBlock(tag);
  }

  text(text: string, depth: number): void {
    if (depth >= 3 && this.#section === 'Body') this.#payload?.checker.text(text);
    else if (depth < 3 && /[^ \t\r\n]/.test(text))
      throw new SchemaViolation('The envelope holds text. Allowed: only elements.');
  }

  close(depth: number): void {
    if (depth >= 3 && this.#section === 'Body') this.#payload?.checker.close();
    else if (depth === 1 && !this.#payload)
      throw new SchemaViolation('The envelope holds no request. Allowed: a Body with one request in it.');
  }

  get itemCount(): number {
    return this.#payload?.checker.itemCount ?? 0;
  }

  /** Call this only after the whole envelope has passed the checks. */
  command(): UserCommand | Ping {
    if (!this.#payload) throw new Error('No request was read.');
    return toCommand(this.#payload.operation, this.#payload.checker.root);
  }

  #openEnvelope({ local, uri }: SaxesTagNS): void {
    if (local === 'Envelope' && uri === SOAP_NAMESPACE) return;
    throw new EnvelopeViolation(
      `The root element is ${quote(local)} in the namespace ${quote(uri)}. Allowed: a SOAP 1.2 Envelope, in ${SOAP_NAMESPACE}.`,
      local === 'Envelope' ? 'VersionMismatch' : 'Sender',
    );
  }

  #openSection({ name, local, uri }: SaxesTagNS): void {
    const fits = (local === 'Header' && this.#section === 'start') || (local === 'Body' && this.#section !== 'Body');
    if (!fits || uri !== SOAP_NAMESPACE) {
      throw new SchemaViolation(
        `The envelope holds ${quote(name)} out of place. Allowed: an optional Header, then one Body, both in ${SOAP_NAMESPACE}.`,
      );
    }
    this.#section = local;
  }

  #openHeaderBlock({ name, uri, attributes }: SaxesTagNS): void {
    const insists = Object.values(attributes).some(
      (attribute) =>
        attribute.uri === SOAP_NAMESPACE &&
        attribute.local === 'mustUnderstand' &&
        /^\s*(1|true)\s*$/.test(attribute.value),
    );
    if (insists && !ADDRESSING.includes(uri)) {
      throw new EnvelopeViolation(
        `The header ${quote(name)} is marked mustUnderstand. Allowed: that mark on WS-Addressing headers only.`,
        'MustUnderstand',
      );
    }
  }

  #openPayload(tag: SaxesTagNS): void {
    if (this.#payload)
      throw new SchemaViolation(`The Body holds a second element, ${quote(tag.local)}. Allowed: one request.`);
    const { service, version } = this.address;
    const operation = operationOfRoot(tag.local);
    if (!operation?.service) {
      const allowed = [...BY_ROOT].filter(([, candidate]) => candidate.service === service).map(([root]) => root);
      throw new SchemaViolation(
        `The Body holds ${quote(tag.local)}, which is not a request. Allowed: ${allowed.join(', ')}.`,
      );
    }
    const { root, types } = namespaces(version);
    if (tag.uri !== root) {
      throw new SchemaViolation(
        `${tag.local} is in the namespace ${quote(tag.uri)}. Allowed at ${servicePath(service, version)}: ${root}.`,
      );
    }
    if (operation.service !== service) {
      throw new SchemaViolation(
        `${tag.local} was sent to ${servicePath(service, version)}. Allowed: ${servicePath(operation.service, version)}.`,
      );
    }
    this.#payload = { operation, checker: new SchemaChecker(tag, REQUEST_TYPES[operation.form], types) };
  }
}
