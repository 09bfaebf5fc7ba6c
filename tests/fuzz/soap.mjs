// The first byte picks the address; the rest is the request's body.
import assert from 'node:assert/strict';
import { XmlDocument } from 'libxml2-wasm';
import { SERVICE_NAMES, VERSIONS } from '../../dist/domain/operations.js';
import { describeForLog } from '../../dist/server/sandbox/calls/prepare-call.js';
import { BodyText } from '../../dist/server/sandbox/soap/body-text.js';
import { readRequest } from '../../dist/server/sandbox/soap/read-request.js';
import { responseFrame, writeFault, writeHeader } from '../../dist/server/sandbox/soap/write-response.js';

export const ADDRESSES = VERSIONS.flatMap((version) => SERVICE_NAMES.map((service) => ({ service, version })));
const STAMP = { nmvsTrxId: 'id', timestamp: '2026-01-01T00:00:00.000Z' };

const assertWellFormed = (xml) => XmlDocument.fromString(xml).dispose();

export async function fuzz(data) {
  const address = ADDRESSES[(data[0] ?? 0) % ADDRESSES.length];
  const xml = new BodyText([data.subarray(1, 1025), data.subarray(1025)]);
  const reading = await readRequest(xml, address);
  const { clues } = describeForLog(xml, reading);
  // PostgreSQL stores neither a NUL nor half a surrogate pair, and one refused row fails its whole group.
  assert.doesNotMatch(JSON.stringify([clues, reading.fault?.detail]), /(?<!\\)(\\\\)*\\u(0000|d[89a-f])/);
  if (reading.fault) return assertWellFormed(writeFault(reading.fault));
  const { operation, header } = reading.request;
  if (header) assertWellFormed(responseFrame(operation, address.version).join(writeHeader(header, STAMP, [])));
}
