import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { issueServerCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { PDF, startBaseline } from '../support/baseline.ts';
import { startProcess } from '../support/cli.ts';
import { openLiveSocket } from '../support/live-socket.ts';
import { eventually, portalClient } from '../support/portal-client.ts';
import { freePort, freePorts } from '../support/ports.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { freshStorage } from '../support/storage.ts';

const MANUAL = readFileSync(join(import.meta.dirname, '../../docs/operations.md'), 'utf8');

test('the manual’s nginx configuration serves portal, live socket and sandbox', async ({ onTestFinished }) => {
  const storage = await freshStorage();
  const folder = storage.DATA_DIR;
  const [inner, outer] = [await freePorts(), await freePorts()];
  const url = `https://127.0.0.1:${outer.PORT}`;
  const settings = { PUBLIC_URL: url, SANDBOX_URL: `https://127.0.0.1:${outer.SANDBOX_PORT}`, TRUST_PROXY: 'loopback' };
  const running = await startProcess('demo', { ...storage, ...inner, ...settings, CAPTCHA: 'off', LOG_LEVEL: 'info' });
  onTestFinished(() => running.stop());

  const authority = await loadAuthority({ obtain: (_name, create) => create() });
  const own = await issueServerCertificate(authority, ['127.0.0.1'], new Date(Date.now() + 1e7));
  writeFileSync(join(folder, 'portal.pem'), own.certificatePem);
  writeFileSync(join(folder, 'portal.key'), own.keyPem);
  // Only addresses and paths differ from the manual's.
  let [site, stream] = [...MANUAL.matchAll(/```nginx\n(.*?)```/gs)].map(([, block]) =>
    block
      .replace('listen 443', `listen 127.0.0.1:${outer.PORT}`)
      .replace('listen 8443', `listen 127.0.0.1:${outer.SANDBOX_PORT}`)
      .replace('127.0.0.1:3000', `127.0.0.1:${inner.PORT}`)
      .replace('127.0.0.1:9443', `127.0.0.1:${inner.SANDBOX_PORT}`)
      .replace(/\/etc\/ssl\/\w+|\/var\/log\/nginx/g, folder),
  );
  for (const line of stream.match(/listen \d{4}(?=;)/g))
    stream = stream.replace(line, `listen 127.0.0.1:${await freePort()}`);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `load_module /usr/lib/nginx/modules/ngx_stream_module.so; daemon off; master_process off; pid ${folder}/nginx.pid;
    events {} http { access_log off; ${temporary.join(' ')} ${site} } ${stream}`,
  );
  const program = existsSync('/usr/sbin/nginx') ? '/usr/sbin/nginx' : 'nginx';
  const nginx = spawn(program, ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { stdio: 'inherit' });
  await once(nginx, 'spawn');
  onTestFinished(() => void nginx.kill());

  const ca = authority.certificatePem;
  async function through(path, { body, ...options } = {}) {
    const [response] = await once(request(url + path, { ca, agent: false, ...options }).end(body), 'response');
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  const page = await eventually(() => through('/login?token=a-secret').catch(() => undefined), 'nginx');
  expect(page).toMatchObject({ status: 200, headers: { 'strict-transport-security': expect.any(String) } });

  const supplier = await portalClient(running.url, running.demo).signIn(running.demo.supplier);
  const live = await openLiveSocket(url, supplier.token, { ca, origin: url });
  await expect.poll(() => live.messages[0]).toEqual({ type: 'ready' });
  const soap = demoSoapClient(running.demo);
  expect([soap.settings.url, (await soap.send('G482')).code]).toEqual([settings.SANDBOX_URL, 'SUCCESS']);
  await expect.poll(live.topics).toContain('new-calls');

  const form = new FormData();
  form.append('statusId', (await startBaseline(supplier)).statusId);
  form.append('file', new Blob([PDF, Buffer.alloc(20 * 1024 * 1024 - PDF.length)]), 'largest.pdf');
  const encoded = new Response(form);
  const headers = { authorization: `Bearer ${supplier.token}`, 'content-type': encoded.headers.get('content-type') };
  const upload = { method: 'POST', headers, body: Buffer.from(await encoded.arrayBuffer()) };
  expect((await through('/api/baseline/status/upload', upload)).status).toBeLessThan(300);

  // A caller cannot choose the address by which it is throttled, and cannot reach the demo's inbox.
  const guess = async (index) => {
    const headers = { 'content-type': 'application/json', 'x-forwarded-for': `192.0.2.${index}` };
    const body = JSON.stringify({ email: supplier.email, password: 'wrong' });
    return (await through('/api/user/auth/login', { method: 'POST', headers, body })).status;
  };
  expect(await Promise.all(Array.from({ length: 11 }, (_, index) => guess(index)))).toContain(429);
  expect((await through('/api/demo/mail')).status).toBe(403);
  const accessLog = readFileSync(join(folder, 'nmvs-portal.log'), 'utf8');
  expect([accessLog.includes('/login'), accessLog.includes('a-secret')]).toEqual([true, false]);
});
