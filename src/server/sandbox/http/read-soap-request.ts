import type { ServerResponse } from 'node:http';
import { NoCapacityError, type Reservation } from '../capacity.ts';
import { LIMITS } from '../limits.ts';
import { BodyText } from '../soap/body-text.ts';
import type { Address } from '../soap/envelope-checker.ts';
import { type Fault, quote } from '../soap/fault.ts';
import { type Reading, readRequest } from '../soap/read-request.ts';
import { receiveBody } from './receive-body.ts';

interface SoapRequest {
  xml: BodyText;
  reading: Reading;
}

/** Compressed bytes are kept out of the log, because a password in them cannot be masked. */
function refused(detail: string, xml = new BodyText([]), fault?: Partial<Fault>): SoapRequest {
  return { xml, reading: { fault: { soapCode: 'Sender', returnCode: 'NMVS_TE_XM_01', detail, ...fault } } };
}

function looksCompressed([start]: Buffer[]): boolean {
  if (!start || start.length < 2) return false;
  const mark = start.readUInt16BE();
  return mark === 0x1f8b || (start[0] === 0x78 && mark % 31 === 0);
}

/** Receives, decodes and checks a request. `limit` applies to the bytes that are sent, and to the decoded bytes. */
export async function readSoapRequest(
  response: ServerResponse,
  address: Address,
  reservation: Reservation,
  limit: number = address.service.endsWith('Bulk') ? LIMITS.bulkBodyBytes : LIMITS.smallBodyBytes,
): Promise<SoapRequest | 'too_slow' | 'broken_off'> {
  const { req: request } = response;
  const { 'content-type': type = '', 'content-encoding': sentCoding } = request.headers;
  const coding = sentCoding?.toLowerCase().replace(/^x-/, '') || 'identity';
  if (coding !== 'identity' && coding !== 'gzip' && coding !== 'deflate')
    return refused(`The Content-Encoding is ${quote(sentCoding ?? '')}. Allowed: gzip, deflate, or no such header.`);
  const body = await receiveBody(request, response, { limit, coding }, reservation);
  if (body instanceof NoCapacityError) throw body;
  if (body === 'too_large') {
    const unit = coding === 'identity' ? 'bytes' : 'bytes, before and after decompression';
    const detail = `The request is too large, and was not read. Allowed at this service: ${limit} ${unit}.`;
    return refused(detail, undefined, { returnCode: 'NMVS_TE_XM_02', status: 413 });
  }
  if (typeof body === 'string') return body;
  if (body instanceof Error)
    return refused(`The Content-Encoding is ${coding}, but the body cannot be decompressed: ${body.message}.`);
  if (looksCompressed(body)) {
    return refused(
      coding === 'identity'
        ? 'The Content-Encoding header is missing, but the body is compressed.'
        : `The Content-Encoding is ${coding}, but the body is compressed twice.`,
    );
  }
  // Real clients put an unquoted action beside the charset. A full Content-Type parser would refuse that.
  const xml = new BodyText(body, /;\s*charset="?([\w.:-]+)/i.exec(type)?.[1]);
  if (/^(multipart\/|application\/xop\+xml)/i.test(type)) {
    return refused(
      `The request is an MTOM or multipart message, of the type ${quote(type.replace(/;.*/, ''))}. Allowed: the SOAP envelope alone, as application/soap+xml.`,
      xml,
    );
  }
  const onItems = (items: number): unknown => items > LIMITS.ordinaryPacks && reservation.hold('items', items);
  return { xml, reading: await readRequest(xml, address, onItems) };
}
