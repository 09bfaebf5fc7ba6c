import { randomUUID } from 'node:crypto';
import { type ApiError, invalidInput } from '../../../contract/errors.ts';
import type { SendRequest } from '../../../contract/try-call.ts';
import { findOperation, isBulk, isManual, type Operation, operationOf } from '../../../domain/operations.ts';
import { packsNeededBy, type SamplePack, sampleRequest } from '../../../domain/soap/sample-request.ts';
import type { SandboxUser } from '../../sandbox/users.ts';

const SOFTWARE_NAME = 'NMVS Supplier Portal';

const refusal = (field: string, message: string): ApiError => invalidInput({ [field]: message });

function operationNamed(code: string): Operation | undefined {
  return findOperation(code) ?? findOperation(/^ping$/i.test(code) ? 'PingSinglePack' : code.toUpperCase());
}

function chosenOperation({ operation: code }: SendRequest): Operation {
  if (!code) throw refusal('operation', 'Name an operation, such as G110, or send a whole request as xml.');
  const operation = operationNamed(code);
  if (!operation) throw refusal('operation', `There is no operation ${code}. Allowed: a G-code such as G110, or Ping.`);
  if (!operation.service) throw refusal('operation', `${operation.code} exists only as a pack’s operation in a G195.`);
  if (operation.form === 'changePassword')
    throw refusal('operation', 'A G445 holds the old and the new password, so send the whole request as xml.');
  return operation;
}

function toSamplePack(
  operation: Operation,
  pack: NonNullable<SendRequest['packs']>[number],
  index: number,
): SamplePack {
  const own = operation.form === 'mixedBulk' ? operationNamed(pack.operation ?? 'G110') : operation;
  if (operation.form === 'mixedBulk' && (!own?.action || isBulk(own)))
    throw refusal(`packs.${index}.operation`, 'A pack of a G195 needs an operation on one pack, such as G110.');
  const { scheme = 'GTIN', batchId, expiryDate } = pack;
  const missing = (['batchId', 'expiryDate'] as const).find((field) => pack[field] === undefined);
  if (missing && own?.action && !isManual(own))
    throw refusal(`packs.${index}.${missing}`, `${own.code} needs the pack’s batch and expiry date.`);
  return {
    ...pack,
    scheme,
    batchId: batchId ?? '',
    expiryDate: expiryDate ?? '',
    operation: own ?? operationOf('G110'),
  };
}

/** The XML for a request that names only an operation and its packs. */
export function writeRequest(request: SendRequest, { userId, termsVersion }: SandboxUser): string {
  const operation = chosenOperation(request);
  const { code, form } = operation;
  const { packs = [], ticket } = request;
  const needed = packsNeededBy(operation);
  if (needed === 'one' && packs.length !== 1)
    throw refusal('packs', `${code} takes exactly one pack. For several packs, send a bulk such as G115 or G195.`);
  if (needed === 'some' && packs.length === 0) throw refusal('packs', `${code} needs at least one pack.`);
  if (needed === 'none' && packs.length > 0) throw refusal('packs', `${code} takes no packs.`);
  if (!ticket && (form === 'bulkResult' || form === 'mixedBulkResult'))
    throw refusal('ticket', `${code} needs the NMVSTrxId of the bulk.`);
  const sender = { userId, softwareName: SOFTWARE_NAME, clientTrxId: `portal-${randomUUID().slice(0, 8)}` };
  const sample = packs.map((pack, index) => toSamplePack(operation, pack, index));
  return sampleRequest(operation, sender, { packs: sample, ticket, termsVersion });
}
