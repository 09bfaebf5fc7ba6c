// The first byte picks the address; the rest is the request's body.
import assert from 'node:assert/strict';
import { XmlDocument } from 'libxml2-wasm';
import { SERVICE_NAMES, VERSIONS } from '../../dist/domain/operations.js';
import { BodyText } from '../../dist/server/sandbox/soap/body-text.js';
import { readRequest } from '../../dist/server/sandbox/soap/read-request.js';
import { toCallRequest } from '../../dist/server/sandbox/soap/soap-call.js';

export const ADDRESSES = VERSIONS.flatMap((version) => SERVICE_NAMES.map((service) => ({ service, version })));
const OUTCOME = { nmvsTrxId: 'id', at: new Date('2026-01-01'), notifications: [] };

const assertWellFormed = (xml) => XmlDocument.fromString(xml).dispose();

export async function fuzz(data) {
  const address = ADDRESSES[(data[0] ?? 0) % ADDRESSES.length];
  const xml = new BodyText([data.subarray(1, 1025), data.subarray(1025)]);
  const { command, logged, replyWriter } = toCallRequest(address, xml, await readRequest(xml, address));
  // PostgreSQL cannot store a NUL or half a surrogate pair, and one refused row fails its whole group.
  assert.doesNotMatch(JSON.stringify([logged.summary, command.detail]), /(?<!\\)(\\\\)*\\u(0000|d[89a-f])/);
  assertWellFormed(replyWriter.write({ ...OUTCOME, code: command.returnCode ?? 'NMVS_SUCCESS' }).reply.body);
}
