import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { connect } from 'node:net';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { PDF, startBaseline } from '../support/baseline.ts';
import { startProcess } from '../support/cli.ts';
import { openLiveSocket } from '../support/live-socket.ts';
import { portalClient } from '../support/portal-client.ts';
import { demoSoapClient, envelope, pathOf } from '../support/soap-client.ts';
import { emptyFolder } from '../support/storage.ts';

const MEBIBYTE = 1024 * 1024;
const CAP = 1_000_000_000;
let running;
let portal;
let supplier;
let bystander;

beforeAll(async () => {
  // The embedded database is the harder case: its memory counts too.
  running = await startProcess('demo', { ...emptyFolder(), CAPTCHA: 'off' }, { under: ['prlimit', `--data=${CAP}`] });
  portal = portalClient(running.url, running.demo);
  supplier = await portal.connectedSupplier();
  bystander = demoSoapClient(running.demo);
}, 240_000);
afterEach(() => {
  const peak = Number(/VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${running.child.pid}/status`, 'utf8'))[1]) * 1024;
  expect(peak).toBeLessThan(CAP);
  expect(running.output()).not.toMatch(/"level":[56]0/);
});
afterAll(() => running?.stop());

/** Another supplier keeps calling until the bad input has been handled. */
async function whileOthersCall(work) {
  let done = false;
  const result = work.finally(() => {
    done = true;
  });
  do {
    expect((await bystander.send('G482')).code).toBe('SUCCESS');
    expect((await portal.call('GET', '/health/readiness')).status).toBe(200);
    await new Promise((resolve) => setTimeout(resolve, 100));
  } while (!done);
  return result;
}
const times = (count, work) => Promise.all(Array.from({ length: count }, work));

/** A body with no end and no declared length. Only a refusal stops it. */
function endless(request) {
  const chunk = Buffer.alloc(MEBIBYTE, ' ');
  let answered = false;
  request.once('response', () => {
    answered = true;
  });
  const more = (error) => error || answered || request.write(chunk, more);
  more();
}

test('bodies without end are refused, eight at once', async () => {
  const answers = await whileOthersCall(times(8, () => supplier.soap.post(pathOf('MixedBulk'), endless)));
  expect(answers.filter(({ status }) => status !== 413 && status !== 503)).toEqual([]);
  expect((await whileOthersCall(supplier.soap.post(pathOf('Bulk'), endless))).status).toBe(413);
  expect((await whileOthersCall(supplier.soap.post(pathOf('SinglePack'), endless))).status).toBe(413);
});

test.each([
  ['depth', () => '<a>'.repeat(40 * MEBIBYTE), /nested too deeply/],
  ['attributes', () => `<a ${'b="" '.repeat(20 * MEBIBYTE)}/>`, /too many attributes/],
  ['text', () => envelope('BulkPingRequest', `<t:Input>€${'x'.repeat(120 * MEBIBYTE)}</t:Input>`), /too long/],
])('XML past the limit on %s is refused, in a body near the largest', async (_limit, xml, explanation) => {
  expect((await whileOthersCall(supplier.soap.post(pathOf('Bulk'), xml()))).detail).toMatch(explanation);
});

test('the largest mixed bulks at once, and repeated requests for their results, succeed or are told the limit', async () => {
  const { active } = await supplier.createSet();
  const items = Array.from({ length: 100_000 }, (_, index) => ({ ...active[index % 20], operation: 'G110' }));
  const bulk = Buffer.from(supplier.soap.xml('G195', items));
  const answers = await whileOthersCall(times(4, () => supplier.soap.post(pathOf('MixedBulk'), bulk)));
  const [accepted, refused] = [200, 503].map((wanted) => answers.filter(({ status }) => status === wanted));
  expect([accepted.length > 0, refused.length > 0, accepted.length + refused.length]).toEqual([true, true, 4]);
  for (const { detail } of refused)
    expect(detail).toMatch(/(200000 items of bulks|130 MiB of large requests) for one supplier/);
  const { trxId } = accepted.find(({ code }) => code === 'SUCCESS');
  expect((await whileOthersCall(supplier.soap.result('G196', trxId))).packs).toHaveLength(100_000);

  const { url, cert, key, ca } = supplier.soap.settings;
  async function fetchResult() {
    const sent = request(url + pathOf('MixedBulk'), { method: 'POST', cert, key, ca }).end(
      supplier.soap.xml('G196', trxId),
    );
    const [response] = await once(sent, 'response');
    let tail = '';
    for await (const bytes of response) tail = (tail + bytes).slice(-300);
    return /G196Response|10 large results/.exec(tail)?.[0];
  }
  for (let round = 0; round < 3; round += 1)
    expect((await whileOthersCall(times(11, fetchResult))).sort()).toEqual([
      '10 large results',
      ...Array(10).fill('G196Response'),
    ]);
}, 600_000);

test('JSON, uploads, q and socket messages past their limits are refused', async () => {
  const post = async (body) => {
    const headers = { 'content-type': 'application/json' };
    return (await fetch(`${running.url}/api/user/auth/login`, { method: 'POST', headers, body })).status;
  };
  expect(await whileOthersCall(post(JSON.stringify({ email: 'x'.repeat(MEBIBYTE) })))).toBe(413);
  expect(await whileOthersCall(post('['.repeat(500_000) + ']'.repeat(500_000)))).toBe(400);

  const run = await startBaseline(supplier);
  const tooLarge = Buffer.concat([PDF, Buffer.alloc(20 * MEBIBYTE)]);
  const uploads = await whileOthersCall(times(24, async () => (await run.upload(tooLarge)).status));
  expect(uploads).toEqual(Array(24).fill(413));

  const search = (length) => supplier.call('GET', '/sandbox/transactions', { q: { search: 'x'.repeat(length) } });
  expect((await whileOthersCall(search(4000))).body).toMatchObject({
    statusCode: 400,
    fields: { q: expect.stringMatching(/4,?096|long/) },
  });
  expect((await whileOthersCall(search(20_000))).status).toBe(431);

  const { socket } = await openLiveSocket(running.url, supplier.token);
  socket.on('error', () => {}).send('x'.repeat(16 * 1024 + 1));
  expect((await whileOthersCall(once(socket, 'close')))[0]).toBe(1009);
});

// This test's timeout is shorter than Node's own timeouts, which would also close these connections.
test('clients that send too slowly are disconnected, by the portal and the sandbox and at any stage', async () => {
  let started = 0;
  const trickle = (target) => {
    const timer = setInterval(() => target.write('x'), 2000 + (started++ % 20) * 100);
    target.once('close', () => clearInterval(timer));
    return target;
  };
  /** Returns what the server sent before it closed. That can be lost if a byte sent at the same moment resets the connection. */
  function receivedBeforeClose(socket) {
    let said = '';
    socket
      .on('error', () => {})
      .on('data', (bytes) => {
        said += bytes;
      });
    return new Promise((resolve) => socket.once('close', () => resolve(said)));
  }
  function toPortal(start) {
    const socket = connect(running.env.PORT, '127.0.0.1');
    socket.write(`POST /api/user/auth/login HTTP/1.1\r\nHost: portal\r\n${start}`);
    return receivedBeforeClose(trickle(socket));
  }
  const toSandbox = () =>
    supplier.soap.post(pathOf('SinglePack'), trickle).then(
      ({ status, xml }) => `${status} ${xml}`,
      () => '',
    );
  const [headers, bodies, calls] = await whileOthersCall(
    Promise.all([
      times(20, () => toPortal('X-Slow: ')),
      times(20, () => toPortal('Content-Type: application/json\r\nContent-Length: 9999\r\n\r\n')),
      times(100, toSandbox),
      receivedBeforeClose(connect(running.env.SANDBOX_PORT, '127.0.0.1')),
      receivedBeforeClose(connect(running.env.PORT, '127.0.0.1')),
    ]),
  );
  const heard = (answers, pattern) => new Set(answers.filter(Boolean).map((answer) => pattern.test(answer)));
  expect(heard(headers, /^HTTP\/1.1 408/)).toEqual(new Set([true]));
  expect(heard(bodies, /^HTTP\/1.1 408.*too slowly/s)).toEqual(new Set([true]));
  expect(heard(calls, /^408 .*too slowly/)).toEqual(new Set([true]));
}, 55_000);
