import { namespaces, type Operation, type Version } from '../../../domain/operations.ts';
import { escapeXml } from '../../../domain/soap/xml.ts';
import { ADDRESSING_2004, type Addressing } from './header-blocks.ts';

function writeBlocks({ namespace, messageId }: Addressing, action: string): string {
  const block = (name: string, text: string): string =>
    `<wsa:${name} xmlns:wsa="${namespace}">${escapeXml(text)}</wsa:${name}>`;
  return [
    block('Action', action),
    messageId ? block('RelatesTo', messageId) : '',
    // Only the older version requires a destination.
    namespace === ADDRESSING_2004 ? block('To', `${namespace}/role/anonymous`) : '',
  ].join('');
}

export function writeFaultAddressing(addressing: Addressing): string {
  const { namespace } = addressing;
  return writeBlocks(addressing, `${namespace}${namespace === ADDRESSING_2004 ? '' : '/soap'}/fault`);
}

/** The action is the default that WS-Addressing derives from the WSDL. Generated clients refuse any other. */
export function withAddressing(
  envelope: string,
  addressing: Addressing,
  operation: Operation,
  version: Version,
): string {
  const action = `${namespaces(version).wsdl}:I${operation.service}Services:${operation.name}Response`;
  return envelope.replace(
    '<soap:Body>',
    (body) => `<soap:Header>${writeBlocks(addressing, action)}</soap:Header>${body}`,
  );
}
