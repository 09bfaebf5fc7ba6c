import assert from 'node:assert/strict';
import { pathOf } from '../../tests/support/soap-client.ts';
import { startPeers } from '../peers/start-peers.ts';
import { CONNECTIONS, isSuccess, sendLoad } from '../support/load.ts';
import { DATABASES, type Supplier, startProduct } from '../support/product.ts';
import { median, type Part, progress, type Row, whole } from '../support/report.ts';

const FULL = { rounds: 5, calls: 12_000, warmUp: 12_000, peerWarmUp: 5000, javaWarmUp: 60_000 };
const SHORT = { rounds: 2, calls: 2000, warmUp: 2000, peerWarmUp: 0, javaWarmUp: 0 };
/** The servers with a fixed answer get more calls. Otherwise their round would be too short to measure. */
const FIXED_ANSWER_FACTOR = 3;
const [BARE, WIREMOCK, SOAP] = ['a bare Node TLS server', 'WireMock', 'a `soap` server'];

interface MeasuredServer {
  name: string;
  /** Returns the calls per second. */
  run(calls: number): Promise<number>;
  warmUpTime: number;
  supplier?: Supplier;
}

/** Each pack is dispensed once, and each must be named in an answer. */
function dispensing({ soap }: Supplier, packs: { serialNumber: string }[]): MeasuredServer['run'] {
  return async (amount) => {
    const fresh = packs.splice(0, amount);
    const unanswered = new Set(fresh.map(({ serialNumber }) => serialNumber));
    const isRight = (answer: string): boolean =>
      isSuccess(answer) && unanswered.delete(answer.match(/sn="(\w+)" ns1:state="INACTIVE"/)?.[1] ?? '');
    return sendLoad(soap.settings, { bodies: fresh.map((pack) => soap.xml('G120', pack)), amount, isRight });
  };
}

async function peersOf({ soap }: Supplier, pack: unknown, size: typeof FULL): Promise<MeasuredServer[]> {
  const { xml: answer } = await soap.send('G120', pack);
  const { xml: wsdl } = await soap.post(`${pathOf('SinglePack')}?wsdl`, undefined, { method: 'GET' });
  const { bare, wireMock, soap: soapUrl } = await startPeers({ wsdl, answer, ca: soap.settings.ca });
  const bodies = Array.from({ length: CONNECTIONS }, () => soap.xml('G120', pack));
  const peer = (name: string, url: string, factor: number, warmUpTime: number): MeasuredServer => ({
    name,
    warmUpTime,
    run: (calls) => sendLoad({ ...soap.settings, url }, { bodies, amount: calls * factor, isRight: isSuccess }),
  });
  return [
    peer(BARE, bare, FIXED_ANSWER_FACTOR, 0),
    ...(wireMock ? [peer(WIREMOCK, wireMock, FIXED_ANSWER_FACTOR, size.javaWarmUp)] : []),
    peer(SOAP, soapUrl, 1, size.peerWarmUp),
  ];
}

export const throughput: Part = async ({ short, databases }) => {
  const size = short ? SHORT : FULL;
  const total = size.warmUp + size.rounds * size.calls;
  const servers: MeasuredServer[] = [];
  for (const database of databases) {
    const product = await startProduct(database);
    const supplier = await product.connectedSupplier();
    const { active } = await supplier.createSet({ packCount: total });
    if (servers.length === 0) {
      const model = await product.connectedSupplier();
      servers.push(...(await peersOf(model, (await model.createSet()).active[0], size)));
    }
    const name = `the sandbox, ${DATABASES[database]}`;
    servers.push({ name, run: dispensing(supplier, active), warmUpTime: 0, supplier });
  }

  for (const { name, run, warmUpTime } of servers) {
    progress(`Warming up ${name}`);
    const end = performance.now() + warmUpTime;
    do await run(size.warmUp);
    while (performance.now() < end);
  }
  const rates = new Map(servers.map(({ name }): [string, number[]] => [name, []]));
  for (let round = 1; round <= size.rounds; round += 1) {
    progress(`Round ${round} of ${size.rounds}`);
    for (const { name, run } of round % 2 ? servers : servers.toReversed())
      rates.get(name)?.push(await run(size.calls));
  }

  const rateOf = (name: string): number => median(rates.get(name) ?? []);
  const rows: Row[] = [];
  for (const { name, supplier } of servers) {
    const own = rates.get(name) as number[];
    const against = (other: string, label: string): string =>
      rates.has(other) ? `; ${(rateOf(name) / rateOf(other)).toFixed(2)} × ${label}` : '';
    const measured = `${whole(rateOf(name))} a second (${whole(Math.min(...own))} to ${whole(Math.max(...own))})${against(BARE, 'bare')}`;
    const what = `G120: ${name}`;
    if (!supplier) {
      rows.push({ what, measured });
      continue;
    }
    const { totalDocs } = await supplier.get('/sandbox/transactions', { operation: 'G120', outcome: 'SUCCESS' });
    assert.equal(totalDocs, total, 'Every call is in the log.');
    rows.push({
      what,
      measured: measured + against(WIREMOCK, WIREMOCK) + against(SOAP, '`soap`'),
      target: 'at least 0.5 × `soap`',
      met: rateOf(name) >= 0.5 * rateOf(SOAP),
    });
  }
  if (!rates.has(WIREMOCK)) rows.push({ what: `G120: ${WIREMOCK}`, measured: 'left out: Java was not found' });
  return rows;
};
