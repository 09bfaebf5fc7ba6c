// Measures the diagnosis through the built product, on loopback: npm run build && npx tsx bench/diagnosis.ts [seed]
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProcess, tempFolder } from '../tests/support/cli.ts';
import { eventually, portalClient } from '../tests/support/portal-client.ts';
import { pathOf } from '../tests/support/soap-client.ts';
import {
  escapeCodes,
  FAULT_GENERATORS,
  type Pack,
  requestWithFaults,
  seededRandom,
  unrelated,
} from './generate-faults.ts';
import { withRandomEdits } from './random-edits.ts';

const [PACKS, PER_KIND, PER_PAIR, EDITED, UNRELATED, TIMED, CLIENTS] = [100_000, 100, 10, 1000, 10_000, 100, 8];
const random = seededRandom(Number(process.argv[2] ?? 1));
const KINDS = Object.keys(FAULT_GENERATORS);

interface Trial {
  kinds: string[];
  xml: string;
  /** The serial number of the pack that was damaged, and the one that the diagnosis shows as the label's. */
  serial?: string;
  shownSerial?: string;
  named?: string[];
}

const running = await startProcess('demo', { DATA_DIR: tempFolder(), CAPTCHA: 'off', RATE_LIMITS: 'off' });
try {
  await measure(await portalClient(running.url, running.demo).connectedSupplier());
} finally {
  await running.stop();
  rmSync(running.env.DATA_DIR, { recursive: true, force: true });
}

async function measure(
  supplier: Awaited<ReturnType<ReturnType<typeof portalClient>['connectedSupplier']>>,
): Promise<void> {
  const { soap } = supplier;
  const set = await supplier.createSet({ packCount: PACKS });
  const special: Pack[] = [...set.of('ACTIVE_SPECIAL_CHARACTERS'), ...set.of('ACTIVE_DAY_ZERO')];
  const anyPack = (): Pack => random.pick<Pack>(random.below(5) ? set.active : special);
  const upperCased = (pack: Pack): Pack => ({ ...pack, serialNumber: pack.serialNumber.toUpperCase() });
  const diagnosed = (id: string, packCount = 1): Promise<unknown> =>
    eventually(
      async () => (await supplier.log({ search: id, bodies: false }))[0].diagnosis?.packCount >= packCount,
      id,
    );

  function trials(kinds: string[], count: number): Trial[] {
    const made: Trial[] = [];
    for (let tries = 0; made.length < count && tries < count * 200; tries += 1) {
      const xml = requestWithFaults(anyPack(), kinds, random, (pack) =>
        soap.xml('G110', pack, { clientTrxId: 'generated' }),
      );
      if (xml) made.push({ kinds, xml });
    }
    return made;
  }

  /** Each request sends its index in the list as the software version, which no generated fault changes. */
  async function run(list: Trial[]): Promise<Trial[]> {
    const waiting = list.entries();
    await Promise.all(
      Array.from({ length: CLIENTS }, async () => {
        for (const [index, { xml }] of waiting)
          await soap.post(pathOf('SinglePack'), xml.replace('version="1.0"', `version="${index}"`));
      }),
    );
    const last = await soap.send('G110', upperCased(anyPack()), { softwareVersion: 'last', subUserId: '?' });
    await eventually(
      async () => (await supplier.log({ search: last.trxId }))[0].diagnosis?.faults.length === 2,
      'the queue',
    );
    const rows = [];
    for (let page = 1; rows.length <= list.length; page += 1)
      rows.push(...(await supplier.log({ page, bodies: false })));
    for (const { softwareVersion, diagnosis } of rows.slice(1, list.length + 1)) {
      const named = diagnosis?.faults.map(({ cause }: { cause: string }) => cause) ?? [];
      const shownSerial = /Serial number: sent .*?, the pack holds "(.{14,20}?)"\. /s.exec(
        diagnosis?.message ?? '',
      )?.[1];
      Object.assign(list[softwareVersion] as Trial, { named, shownSerial });
    }
    return list;
  }

  function report(name: string, list: Trial[]): void {
    const right = list.filter(({ kinds, named = [] }) => named.toSorted().join() === kinds.toSorted().join());
    const wrong = list.filter(({ kinds, named = [] }) =>
      named.some((cause) => cause !== 'VALUE_DIFFERS' && !kinds.includes(cause)),
    );
    const silent = list.filter(({ named }) => named?.length === 0);
    console.log(
      `${name}: ${list.length} sent, ${right.length} right, ${wrong.length} wrong, ${silent.length} without a diagnosis`,
    );
    if (!process.env.SHOW_MISSES) return;
    for (const { kinds, named, xml } of list.filter((trial) => !right.includes(trial)))
      console.log(
        '  ',
        kinds.join(),
        '->',
        named?.join(),
        JSON.stringify(
          xml
            .slice(xml.indexOf('<t:ProductCode'))
            .replace(/<\/?[tms]:\w+>/g, '|')
            .replace(/\|+/g, '|'),
        ),
      );
  }

  const coldStart = performance.now();
  await diagnosed((await soap.send('G110', upperCased(anyPack()))).trxId);
  console.log(`The first diagnosis, which builds the index: ${Math.round(performance.now() - coldStart)} ms`);

  const singles = await run(KINDS.flatMap((kind) => trials([kind], PER_KIND)));
  for (const kind of KINDS)
    report(
      kind,
      singles.filter(({ kinds }) => kinds[0] === kind),
    );
  report('One fault', singles);
  const pairs = KINDS.flatMap((kind, index) => KINDS.slice(index + 1).map((other) => [kind, other]));
  report('Two faults', await run(pairs.flatMap((kinds) => trials(kinds, PER_PAIR))));
  const unrelatedTrials = Array.from({ length: UNRELATED }, () => ({
    kinds: [],
    xml: soap.xml('G110', unrelated(anyPack(), random)),
  }));
  const taken = (await run(unrelatedTrials)).filter(({ named }) => named?.length);
  console.log(`Unrelated serial numbers: ${UNRELATED} sent, ${taken.length} taken for a pack`);

  for (const [count, where] of [
    [1, 'serial'],
    [2, 'serial'],
    [2, 'anywhere'],
    [3, 'serial'],
  ] as const) {
    const edited = Array.from({ length: EDITED }, anyPack).map((pack) => ({
      kinds: [],
      serial: pack.serialNumber,
      xml: soap.xml('G110', escapeCodes(withRandomEdits(pack, count, where, random))),
    }));
    // A diagnosis that shows no serial number is about the pack whose serial number was sent unchanged.
    const isFound = ({ serial = '', shownSerial, named, xml }: Trial): boolean =>
      shownSerial
        ? shownSerial === serial
        : Boolean(named?.length) &&
          xml.includes(soap.xml('G110', { ...set.active[0], serialNumber: serial }).match(/t:sn="[^"]*"/)[0]);
    const found = (await run(edited)).filter(isFound);
    console.log(`${count} random edits (${where}): ${EDITED} sent, ${found.length} with the right pack`);
  }

  const spread = (times: number[]): string => {
    const sorted = times.toSorted((a, b) => a - b);
    return `median ${sorted[times.length >> 1]?.toFixed(1)} ms, longest ${sorted.at(-1)?.toFixed(0)} ms`;
  };
  async function time(name: string, count: number, packOf: () => Pack, isDiagnosed: boolean): Promise<void> {
    const [answers, diagnoses]: [number[], number[]] = [[], []];
    for (let call = 0; call < count; call += 1) {
      const start = performance.now();
      const { trxId } = await soap.send('G110', packOf());
      answers.push(performance.now() - start);
      await (isDiagnosed ? diagnosed(trxId) : sleep(40));
      diagnoses.push(performance.now() - start);
    }
    console.log(
      `${name}: answer ${spread(answers)}${isDiagnosed ? `; diagnosis in the log ${spread(diagnoses)}` : ''}`,
    );
  }
  await time('A correct call', TIMED, anyPack, false);
  await time('A faulty call', TIMED, () => upperCased(anyPack()), true);
  const { trxId } = await soap.send('G115', set.active.map(upperCased));
  const start = performance.now();
  await diagnosed(trxId);
  console.log(
    `A bulk of ${PACKS} faulty packs, from its acknowledgement: first diagnosis after ${Math.round(performance.now() - start)} ms`,
  );
  await time('A faulty call queued behind that bulk', 20, () => upperCased(anyPack()), true);
  while (
    (await supplier.log({ search: trxId, bodies: false }))[0].diagnosis.packCount < PACKS &&
    performance.now() - start < 300_000
  )
    await sleep(2000);
  const { packCount } = (await supplier.log({ search: trxId, bodies: false }))[0].diagnosis;
  console.log(`That bulk: ${packCount} diagnosed after ${Math.round((performance.now() - start) / 1000)} s`);
  const asked = performance.now();
  await supplier.get('/std-test-package/summary', { packageId: set.id });
  console.log(`The set's summary: ${Math.round(performance.now() - asked)} ms`);
}
