import assert from 'node:assert/strict';
import { pathOf } from '../../tests/support/soap-client.ts';
import { startPeers } from '../peers/start-peers.ts';
import { dispense } from '../support/dispense.ts';
import { CONNECTIONS, isSuccess, sendLoad } from '../support/load.ts';
import { bytesForEachCall } from '../support/log-size.ts';
import { DATABASES, type Supplier, startProduct, withDefaultLimits } from '../support/product.ts';
import { type DatabaseKind, median, type Part, progress, type Row, whole } from '../support/report.ts';
import { type SupplierWithPacks, signUp } from '../support/sign-up.ts';

const FULL = { rounds: 5, calls: 12_800, peerWarmUp: 5000, javaWarmUp: 60_000 };
const SHORT = { rounds: 2, calls: 1920, peerWarmUp: 0, javaWarmUp: 0 };
/** The servers with a fixed answer get more calls. Otherwise their round would be too short to measure. */
const FIXED_ANSWER_FACTOR = 3;
const [BARE, STUB, WIREMOCK, SOAP] = [
  'a bare Node TLS server',
  'WireMock with a fixed answer',
  'WireMock with journal and template',
  'a `soap` server',
];
const TARGETS = { againstSoap: 1, manyAgainstOne: 0.7, bytesForEachCall: 1500 };

interface MeasuredServer {
  name: string;
  /** Returns the calls per second. */
  run(calls: number): Promise<number>;
  warmUpTime: number;
  rates: number[];
  /** Of the product's main thread, for each call of a run. */
  cpuTimes?: number[];
}

async function peersOf(model: Supplier, size: typeof FULL): Promise<MeasuredServer[]> {
  const { soap } = model;
  const [pack] = (await model.createSet()).active;
  const { xml: answer } = await soap.send('G120', pack);
  const { xml: wsdl } = await soap.post(`${pathOf('SinglePack')}?wsdl`, undefined, { method: 'GET' });
  const peers = await startPeers({ wsdl, answer, client: soap.settings });
  const connections = Array.from({ length: CONNECTIONS }, () => ({
    ...soap.settings,
    bodies: [soap.xml('G120', pack)],
  }));
  const isRight = (answer: string): boolean => isSuccess(answer) && answer.includes(`sn="${pack.serialNumber}"`);
  const peer = (name: string, url: string, factor: number, warmUpTime: number, after?: () => Promise<void>) => ({
    name,
    warmUpTime,
    rates: [],
    run: (calls: number) => sendLoad({ url, connections, amount: calls * factor, isRight }).finally(after),
  });
  const { bare, wireMock } = peers;
  const ofJava = wireMock && [
    peer(STUB, wireMock.stub, FIXED_ANSWER_FACTOR, size.javaWarmUp),
    peer(WIREMOCK, wireMock.templated, 1, size.javaWarmUp, wireMock.clearJournal),
  ];
  return [peer(BARE, bare, FIXED_ANSWER_FACTOR, 0), ...(ofJava ?? []), peer(SOAP, peers.soap, 1, size.peerWarmUp)];
}

async function startSandbox(database: DatabaseKind, callsOfEachLoad: number) {
  progress(`Signing up ${CONNECTIONS + 1} suppliers, ${DATABASES[database]}`);
  let product = await startProduct(database);
  async function loadOf(name: string, count: number): Promise<MeasuredServer & { suppliers: SupplierWithPacks[] }> {
    const suppliers = await signUp(product, count, callsOfEachLoad / count);
    const cpuTimes: number[] = [];
    async function run(calls: number): Promise<number> {
      const before = product.mainThreadTime();
      const rate = await dispense(suppliers, calls);
      cpuTimes.push((product.mainThreadTime() - before) / calls);
      return rate;
    }
    return { name: `the sandbox, ${DATABASES[database]}, ${name}`, run, warmUpTime: 0, rates: [], cpuTimes, suppliers };
  }
  const [one, many] = [await loadOf('one supplier', 1), await loadOf(`${CONNECTIONS} suppliers`, CONNECTIONS)];
  product = await withDefaultLimits(product);
  return { database, product, one, many };
}

async function measure(servers: MeasuredServer[], size: typeof FULL): Promise<void> {
  for (const { name, run, warmUpTime } of servers) {
    progress(`Warming up ${name}`);
    const end = performance.now() + warmUpTime;
    do await run(size.calls);
    while (performance.now() < end);
  }
  for (let round = 1; round <= size.rounds; round += 1) {
    progress(`Round ${round} of ${size.rounds}`);
    for (const { rates, run } of round % 2 ? servers : servers.toReversed()) rates.push(await run(size.calls));
  }
}

async function assertAllLogged(suppliers: SupplierWithPacks[], total: number): Promise<void> {
  for (const { supplier } of suppliers) {
    const { totalDocs } = await supplier.get('/sandbox/transactions', { operation: 'G120', outcome: 'SUCCESS' });
    assert.equal(totalDocs, total / suppliers.length, 'Every call is in the log.');
  }
}

const ratio = (own: MeasuredServer, other: MeasuredServer): number => median(own.rates) / median(other.rates);

function rowOf(server: MeasuredServer, others: MeasuredServer[]): Row {
  const { name, rates, cpuTimes } = server;
  const rate = `${whole(median(rates))} a second (${whole(Math.min(...rates))} to ${whole(Math.max(...rates))})`;
  const ratios = others.map((other) => `${ratio(server, other).toFixed(2)} × ${other.name}`);
  const cpu = cpuTimes ? [`main thread ${median(cpuTimes).toFixed(2)} ms a call`] : [];
  return { what: `G120: ${name}`, measured: [rate, ...ratios, ...cpu].join('; ') };
}

export const throughput: Part = async ({ short, databases }) => {
  const size = short ? SHORT : FULL;
  const total = (1 + size.rounds) * size.calls;
  const sandboxes = [];
  for (const database of databases) sandboxes.push(await startSandbox(database, total));
  const peers = await peersOf(await sandboxes[0].product.connectedSupplier(), size);
  await measure([...peers, ...sandboxes.flatMap(({ one, many }) => [one, many])], size);

  const soap = peers.find(({ name }) => name === SOAP) as MeasuredServer;
  const compared = peers.filter(({ name }) => name === SOAP || name === WIREMOCK);
  const rows = peers.map((peer) => rowOf(peer, []));
  if (compared.length === 1) rows.push({ what: 'G120: WireMock', measured: 'left out: Java was not found' });
  for (const { database, product, one, many } of sandboxes) {
    for (const load of [one, many]) {
      await assertAllLogged(load.suppliers, total);
      const met = ratio(load, soap) >= TARGETS.againstSoap;
      rows.push({ ...rowOf(load, compared), target: `at least ${TARGETS.againstSoap} × \`soap\``, met });
    }
    await product.running.stop();
    const bytes = await bytesForEachCall(product.running.env);
    rows.push(
      {
        what: `${CONNECTIONS} suppliers against one, ${DATABASES[database]}`,
        measured: `${ratio(many, one).toFixed(2)} ×`,
        target: `at least ${TARGETS.manyAgainstOne} ×`,
        met: ratio(many, one) >= TARGETS.manyAgainstOne,
      },
      {
        what: `Disk for one call, ${DATABASES[database]}`,
        measured: `${whole(bytes)} bytes`,
        target: `at most ${whole(TARGETS.bytesForEachCall)} bytes`,
        met: bytes <= TARGETS.bytesForEachCall,
      },
    );
  }
  return rows;
};
