import { startBaseline } from './baseline.ts';
import { contactForm } from './portal-client.ts';

/** Takes a new supplier from registration to a certificate. Returns what is needed to check its data later. */
export async function doMainJob(portal) {
  const supplier = await portal.connectedSupplier({ firstName: 'Łukasz', lastName: "O'Brien" });
  const { active } = await supplier.createSet({ testCaseName: 'Quotes " and \\ and {NULL}', packCount: 5 });
  await supplier.soap.send('G120', active[0]);
  await supplier.soap.bulk('G125', active.slice(1, 3));
  await supplier.soap.send('G110', { ...active[3], batchId: active[3].batchId.toLowerCase() });
  await supplier.post('/user/contact/auth', contactForm());
  const run = await startBaseline(supplier);
  await run.play();
  await run.upload();
  await (await portal.staff('reviewer')).post(`/console/baselines/${run.statusId}/decision`, {
    status: 'CERTIFIED',
    message: 'Without the checks.',
  });
  const { certificateId, submissions } = await run.status();
  await portal.mail(supplier.email, /is certified/);
  const { url: _ofThisRun, ...soap } = supplier.soap.settings;
  return {
    signIn: { email: supplier.email, password: supplier.password },
    apiToken: (await supplier.post('/user/api-tokens', { name: 'Pipeline' })).token,
    soap,
    supplied: active[0],
    active: active[4],
    statusId: run.statusId,
    submissionId: submissions[0].id,
    certificateId,
    jws: (await portal.guest.get(`/certificates/${certificateId}`)).jws,
    calls: (await supplier.log()).map(({ nmvsTrxId }) => nmvsTrxId),
  };
}
