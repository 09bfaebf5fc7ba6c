import { X509Certificate } from 'node:crypto';
import { expect, test } from 'vitest';
import { operationOf } from '../../src/domain/operations.ts';
import { Authenticator } from '../../src/server/sandbox/calls/authenticator.ts';
import { CallService } from '../../src/server/sandbox/calls/call-service.ts';
import { Capacity } from '../../src/server/sandbox/capacity.ts';
import { summarise } from '../../src/server/sandbox/messages/summary.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

test('a plain command is decided and logged without any XML', async () => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  const { userId, password, cert } = supplier.soap.settings;
  const authenticator = new Authenticator(portal.platform);
  const owner = await authenticator.findOwner(new X509Certificate(cert).fingerprint256);
  const clientTrxId = 'a-command-from-the-portal';
  const command = {
    kind: 'pack',
    operation: operationOf('G120'),
    header: { clientLoginId: 'SWS', userId, password, clientTrxId },
    pack: { ...pack, operation: 'G120', clientTrxId },
  };
  const logged = { summary: summarise(command), body: Buffer.from('Dispense.'), faultExcerpt: null };
  const replyWriter = { write: ({ code }) => ({ reply: { status: 200, body: code }, loggedBody: Buffer.from(code) }) };

  const { outcome } = await new CallService(portal.platform, authenticator).execute(
    { owner, version: 'v5', command, logged, replyWriter },
    new Capacity().reserve(supplier.id),
  );

  expect(outcome).toMatchObject({ code: 'NMVS_SUCCESS', content: { answer: { state: 'INACTIVE' } } });
  expect(await supplier.log()).toMatchObject([
    { nmvsTrxId: outcome.nmvsTrxId, extTrxId: clientTrxId, inputData: 'Dispense.', outputData: 'NMVS_SUCCESS' },
  ]);
  expect(await supplier.soap.send('G110', pack)).toMatchObject({ state: 'INACTIVE', reason: 'SUPPLIED' });
});
