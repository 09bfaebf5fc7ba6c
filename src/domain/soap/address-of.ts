import { OPERATIONS, rootElement, type Service, type Version } from '../operations.ts';

/** The root element is within this many characters, unless the request has very long SOAP headers. */
const START_LENGTH = 16 * 1024;

/** Where a request is meant to go, as far as its text tells. The request need not be valid. */
export function addressOf(xml: string): { service: Service; version: Version } {
  const start = xml.slice(0, START_LENGTH).replace(/<!--.*?(-->|$)/gs, '');
  const root = /<(?:[\w.-]{1,40}:)?(\w{1,30}Request)[\s>/]/.exec(start)?.[1];
  const operation = OPERATIONS.find((each) => rootElement(each, 'Request') === root);
  return {
    service: operation?.service ?? 'SinglePack',
    version: /wsdltypes\.nmvs\.eu:v4\.0/.test(start) ? 'v4' : 'v5',
  };
}
