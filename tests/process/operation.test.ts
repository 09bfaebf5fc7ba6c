import { once } from 'node:events';
import { expect, test } from 'vitest';
import { startProcess } from '../support/cli.ts';
import { portalClient } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { demoSoapClient, pathOf } from '../support/soap-client.ts';
import { freshStorage } from '../support/storage.ts';

test('requests can be traced and counted, and a shutdown answers those in flight', async ({ onTestFinished }) => {
  const METRICS_PORT = String(await freePort());
  const running = await startProcess('demo', { ...(await freshStorage()), METRICS_PORT, LOG_LEVEL: 'debug' });
  onTestFinished(() => running.stop());
  const portal = portalClient(running.url, running.demo);
  const soap = demoSoapClient(running.demo);
  const set = await (await portal.signIn(running.demo.supplier)).createSet();

  const ids = [
    (await portal.call('GET', '/nothing')).headers.get('x-request-id'),
    (await soap.ping()).headers['x-request-id'],
  ];
  await soap.with({ cert: undefined, key: undefined }).ping();
  const lines = () =>
    running
      .output()
      .split('\n')
      .filter((line) => /^\{.*\}$/.test(line))
      .map((line) => JSON.parse(line));
  await expect
    .poll(lines)
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ reqId: ids[0], res: { statusCode: 404 } }),
        expect.objectContaining({ reqId: ids[1], end: 'answered' }),
      ]),
    );

  const metrics = await (await fetch(`http://127.0.0.1:${METRICS_PORT}/metrics`)).text();
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'nmvs_database_up 1',
      'nmvs_jobs{state="failed"} 0',
      'nmvs_sandbox_call_seconds_count{service="SinglePack",end="answered"} 1',
      'nmvs_sandbox_call_seconds_count{service="SinglePack",end="no_certificate"} 1',
      'nmvs_portal_request_seconds_count{method="GET",route="/api/std-test-package/download/:id",status="200"} 1',
    ]),
  );
  for (const path of ['/metrics', '/api/metrics'])
    expect(await (await fetch(running.url + path)).text()).not.toContain('nmvs_database_up');

  // The server has asked for each body, so each call is in flight when the signal comes.
  const open = [];
  const hold = (request) => open.push(once(request, 'continue').then(() => request));
  const answers = set.active.map(() => soap.post(pathOf('SinglePack'), hold, { headers: { expect: '100-continue' } }));
  const requests = await Promise.all(open);
  const ended = running.stop();
  await expect
    .poll(() =>
      fetch(running.url).then(
        () => 'open',
        () => 'closed',
      ),
    )
    .toBe('closed');
  for (const [index, request] of requests.entries()) request.end(soap.xml('G120', set.active[index]));
  expect((await Promise.all(answers)).map(({ code }) => code)).toEqual(set.active.map(() => 'SUCCESS'));
  expect((await ended).code).toBe(0);
});
