import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startProcess, TESTING } from '../support/cli.ts';
import { expectNothingLost, startDispensing } from '../support/dispensing.ts';
import { eventually, portalClient } from '../support/portal-client.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { KINDS } from '../support/storage.ts';
import { inspect } from '../support/stored-data.ts';

/** Set KILLS for a longer run. */
const KILLS = Number(process.env.KILLS ?? 2);
const BULK = 8000;

test.for(KINDS)(
  'on $kind, kills under load and during a bulk lose no acknowledged call and apply no item twice',
  { timeout: (KILLS + 2) * 120_000 },
  async ({ storageFor }, { onTestFinished, annotate }) => {
    const storage = await storageFor();
    let running = await startProcess('demo', { ...storage, ...TESTING });
    onTestFinished(() => running.stop());
    const portal = portalClient(running.url, running.demo);
    const supplier = await portal.signIn(running.demo.supplier);
    const soap = demoSoapClient(running.demo);
    const neighbours = [await portal.connectedSupplier(), await portal.connectedSupplier()];
    const singles = [];
    const bulks = [];
    let inMidBulk = 0;

    for (let kill = 0; kill < KILLS; kill += 1) {
      const { active } = await supplier.createSet({ packCount: BULK + 3000 });
      const packs = active.splice(0, BULK);
      const ofNeighbours = await Promise.all(neighbours.map(({ createSet }) => createSet({ packCount: 1000 })));
      const { code, trxId } = await soap.send('G125', packs);
      expect(code).toBe('SUCCESS');
      bulks.push(packs.map((pack) => ({ ...pack, trxId })));
      // The three suppliers' calls share transactions.
      const tills = [
        startDispensing(soap, active),
        ...neighbours.map((neighbour, index) => startDispensing(neighbour.soap, ofNeighbours[index].active, 2)),
      ];
      const allAreAnswered = () => tills.every(({ acknowledged }) => acknowledged.length > 0);
      const isUnderWay = async () => (await soap.send('G110', packs[0])).state === 'INACTIVE';
      await eventually(async () => allAreAnswered() && (await isUnderWay()), 'the bulk to start');
      await sleep((kill * 137) % 400);
      await running.stop('SIGKILL');
      await Promise.all(tills.map(({ stop }) => stop()));
      singles.push(...tills.flatMap(({ acknowledged }) => acknowledged));
      inMidBulk += (
        await inspect(storage, (query) => query('select from bulks where processed between 1 and total - 1'))
      ).length;
      running = await startProcess('demo', running.env);
    }

    // Nothing triggers the last bulk. Its job continues when the lease of the killed instance ends.
    for (const packs of bulks) {
      const result = await soap.result('G188', packs[0].trxId);
      expect(result.packs.map(({ code }) => code)).toEqual(packs.map(() => 'SUCCESS'));
    }
    await running.stop();
    await expectNothingLost(storage, [...singles, ...bulks.flat()]);
    expect(inMidBulk).toBeGreaterThan(0);
    await annotate(
      `${KILLS} kills, ${inMidBulk} in mid-bulk; ${singles.length} single calls and ${KILLS * BULK} items acknowledged`,
    );
  },
);
