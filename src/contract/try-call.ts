import { z } from 'zod';
import { MAX_VALUE_LENGTH } from '../domain/diagnosis/sent-code.ts';
import { testResult } from './call-log.ts';
import { sandboxUserId } from './credentials.ts';
import { blankable, line, optionalOrNull } from './fields.ts';
import { routes } from './route.ts';

const MAX_SENT_PACKS = 1000;
export const MAX_SENT_XML_LENGTH = 500_000;

/** It is sent as it is, so that a wrong value can be tried too. */
const value = z.string().max(MAX_VALUE_LENGTH);
const operation = line(20);

const pack = z.object({
  scheme: optionalOrNull(value).describe('GTIN by default'),
  productCode: value,
  batchId: optionalOrNull(value),
  expiryDate: optionalOrNull(value),
  serialNumber: value,
  nhrn: optionalOrNull(value),
  operation: blankable(operation).describe('For a pack of a G195. G110 by default'),
});

const sendRequest = z.object({
  operation: blankable(operation).describe('A G-code, or a ping such as PingSinglePack'),
  packs: optionalOrNull(z.array(pack).max(MAX_SENT_PACKS)),
  ticket: blankable(line(100)).describe('For G188 and G196: the NMVSTrxId of the bulk'),
  xml: optionalOrNull(z.string().max(MAX_SENT_XML_LENGTH)).describe('A whole request, in place of the fields above'),
  userId: blankable(sandboxUserId).describe('By default the user that the XML names, or else the first user'),
});
export type SendRequest = z.output<typeof sendRequest>;

export const tryCallRoutes = routes({
  send: {
    method: 'POST',
    path: '/sandbox/send',
    summary: 'Let the portal send a call to the sandbox, without password or certificate',
    access: 'pipeline',
    body: sendRequest,
    response: testResult,
  },
});
