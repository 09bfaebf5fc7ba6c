import type { SaxesAttributeNS, SaxesTagNS } from 'saxes';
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
import { quote, SchemaViolation } from './fault.ts';
import { checkHeaderBlock } from './header-blocks.ts';
import { SchemaChecker } from './schema-checker.ts';
import { toCommand } from './to-command.ts';
import type { ResolvePrefix } from './xsi-attributes.ts';

export interface Address {
  service: Service;
  version: Version;
}

const BY_ROOT = new Map(
  OPERATIONS.filter(({ service }) => service).map((operation) => [rootElement(operation, 'Request'), operation]),
);

export function operationOfRoot(name: string): Operation | undefined {
  return BY_ROOT.get(name);
}

/** For Envelope, Header and Body. */
function checkEnvelopeAttributes({ local: element, attributes }: SaxesTagNS): void {
  for (const name in attributes) {
    const { uri, local } = attributes[name] as SaxesAttributeNS;
    if (!uri)
      throw new SchemaViolation(
        `The SOAP ${element} has the attribute ${quote(name)}. Allowed: attributes with a prefix.`,
      );
    if (uri === SOAP_NAMESPACE && local === 'encodingStyle')
      throw new SchemaViolation(`The SOAP ${element} has an encodingStyle. Allowed in SOAP 1.2: none on this element.`);
  }
}

/** Checks the SOAP envelope, and passes the content of its Body to the schema checker. Depth 1 is the Envelope. */
export class EnvelopeChecker {
  #section: 'start' | 'Header' | 'Body' = 'start';
  #payload: { operation: Operation; checker: SchemaChecker } | undefined;

  constructor(
    private readonly address: Address,
    private readonly resolve: ResolvePrefix,
  ) {}

  open(tag: SaxesTagNS, depth: number): void {
    if (depth === 1) this.#openEnvelope(tag);
    else if (depth === 2) this.#openSection(tag);
    else if (this.#section === 'Body' && depth > 3) this.#payload?.checker.open(tag);
    else if (this.#section === 'Body') this.#openPayload(tag);
    else if (depth === 3) checkHeaderBlock(tag);
    if (depth <= 2) checkEnvelopeAttributes(tag);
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
    throw new SchemaViolation(
      `The root element is ${quote(local)} in the namespace ${quote(uri)}. Allowed: a SOAP 1.2 Envelope, in ${SOAP_NAMESPACE}.`,
      { soapCode: local === 'Envelope' ? 'VersionMismatch' : 'Sender' },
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
    this.#payload = { operation, checker: new SchemaChecker(tag, REQUEST_TYPES[operation.form], types, this.resolve) };
  }
}
