import { createHash, createPublicKey, verify } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { expect } from 'vitest';
import { soapClient } from './soap-client.ts';

/** Checks that all the data from `doMainJob` is still there, and that the supplier can continue to work with it. */
export async function expectMainJob(portal, facts) {
  const supplier = await portal.signIn(facts.signIn);
  const log = await portal.as(facts.apiToken).get('/sandbox/transactions', { limit: 100 });
  expect(log.docs.map(({ nmvsTrxId }) => nmvsTrxId)).toEqual(facts.calls);
  const { userId } = facts.soap;
  expect(await supplier.get('/sandbox/users')).toMatchObject([{ userId, name: 'First user', isFirst: true }]);
  expect((await supplier.log({ userId })).map(({ nmvsTrxId }) => nmvsTrxId)).toEqual(facts.calls);
  expect(log.docs.at(-1).inputData).toContain('G120Request');
  const { members } = await supplier.get('/user/team');
  expect(members).toMatchObject([{ email: facts.signIn.email, role: 'OWNER', isContact: true }]);
  expect(await supplier.get('/baseline/status/one', { id: facts.statusId })).toMatchObject({
    grading: { verdict: 'PASSED' },
    baselineTestPackage: { createdBy: members[0].id },
    submissions: [{ submittedBy: `${members[0].firstName} ${members[0].lastName}` }],
  });

  const { status, jws } = await portal.guest.get(`/certificates/${facts.certificateId}`);
  expect([status, jws]).toEqual(['VALID', facts.jws]);
  const [header, payload, signature] = jws.split('.');
  const { keys } = await (await fetch(`${portal.url}/.well-known/jwks.json`)).json();
  const signed = [Buffer.from(`${header}.${payload}`), createPublicKey({ key: keys[0], format: 'jwk' })];
  expect(verify(null, ...signed, Buffer.from(signature, 'base64url'))).toBe(true);
  const evidence = await supplier.call('GET', `/baseline/submissions/${facts.submissionId}/evidence`);
  expect(Buffer.from(payload, 'base64url').toString()).toContain(
    createHash('sha256').update(evidence.bytes).digest('hex'),
  );
  const archive = unzipSync(await supplier.get(`/baseline/submissions/${facts.submissionId}/archive`));
  expect(evidence.bytes.equals(archive['evidence.json'])).toBe(true);
  expect(strFromU8(archive['certificate.jws'])).toBe(jws);
  expect(strFromU8(archive['report.html'])).toContain('G120Request');

  const soap = soapClient({ ...facts.soap, url: portal.demo.sandbox.url });
  expect(await soap.send('G110', facts.supplied)).toMatchObject({ state: 'INACTIVE', reason: 'SUPPLIED' });
  expect((await soap.send('G120', facts.active)).code).toBe('SUCCESS');
  // New rows must not reuse the numbers of the old rows.
  expect((await portal.supplier()).token).toBeTruthy();
}
