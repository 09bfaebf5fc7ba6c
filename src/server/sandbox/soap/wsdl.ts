import { strToU8, zipSync } from 'fflate';
import {
  namespaces,
  OPERATIONS,
  type Operation,
  rootElement,
  SERVICE_NAMES,
  servicePath,
  soapAction,
  type Version,
} from '../../../domain/operations.ts';
import type { Address } from './envelope-checker.ts';
import { messagesSchema, schemaImport, tag, toDocument, typesSchema } from './xsd.ts';

const DIRECTIONS = [
  ['Request', 'wsdl:input'],
  ['Response', 'wsdl:output'],
] as const;

/** A part named `parameters` tells Mono's wsdl to unwrap the root element, and it then fails to import the binding. */
function writeMessages(operation: Operation): string[][] {
  return DIRECTIONS.map(([direction]) => {
    const root = rootElement(operation, direction);
    return tag('wsdl:message', { name: root }, [tag('wsdl:part', { name: 'body', element: `m:${root}` })]);
  });
}

function writeOperation(operation: Operation): string[] {
  const messages = DIRECTIONS.map(([direction, name]) =>
    tag(name, { message: `tns:${rootElement(operation, direction)}` }),
  );
  return tag('wsdl:operation', { name: operation.name }, messages);
}

function writeBoundOperation(operation: Operation): string[] {
  return tag('wsdl:operation', { name: operation.name }, [
    tag('soap12:operation', { soapAction: soapAction(operation), style: 'document' }),
    ...DIRECTIONS.map(([, name]) => tag(name, {}, [tag('soap12:body', { use: 'literal' })])),
  ]);
}

function writeWsdl({ service, version }: Address, sandboxUrl: string, schemas: string[][]): string {
  const { root, wsdl } = namespaces(version);
  const operations = OPERATIONS.filter((operation) => operation.service === service);
  const name = `${service}Services`;
  const binding = `WSHttpBinding_I${name}`;
  const prefixes = {
    'xmlns:wsdl': 'http://schemas.xmlsoap.org/wsdl/',
    'xmlns:soap12': 'http://schemas.xmlsoap.org/wsdl/soap12/',
    'xmlns:tns': wsdl,
    'xmlns:m': root,
  };
  const location = tag('soap12:address', { location: sandboxUrl + servicePath(service, version) });
  return toDocument(
    tag('wsdl:definitions', { ...prefixes, name, targetNamespace: wsdl }, [
      tag('wsdl:types', {}, schemas),
      ...operations.flatMap(writeMessages),
      tag('wsdl:portType', { name: `I${name}` }, operations.map(writeOperation)),
      tag('wsdl:binding', { name: binding, type: `tns:I${name}` }, [
        tag('soap12:binding', { transport: 'http://schemas.xmlsoap.org/soap/http', style: 'document' }),
        ...operations.map(writeBoundOperation),
      ]),
      tag('wsdl:service', { name }, [
        tag('wsdl:port', { name: `Port_${name}`, binding: `tns:${binding}` }, [location]),
      ]),
    ]),
  );
}

/** Holds its schemas, so that a tool needs no second request. */
export function servedWsdl(address: Address, sandboxUrl: string): string {
  return writeWsdl(address, sandboxUrl, [typesSchema(address.version), messagesSchema(address.version)]);
}

/** The WSDL files of a version and the two schemas that they share, linked by relative names. */
export function wsdlArchive(version: Version, sandboxUrl: string): Buffer {
  const files: Record<string, string> = {
    'types.xsd': toDocument(typesSchema(version)),
    'messages.xsd': toDocument(messagesSchema(version, 'types.xsd')),
  };
  for (const service of SERVICE_NAMES) {
    files[`${service}Services.wsdl`] = writeWsdl({ service, version }, sandboxUrl, [
      schemaImport(version, 'messages.xsd'),
    ]);
  }
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  // A fixed time, so that the same content gives the same bytes.
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-01-02' }));
}
