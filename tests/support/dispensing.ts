import { expect } from 'vitest';
import { inspect } from './stored-data.ts';

/** Starts tills that dispense unused packs until they are stopped, and records their answers. */
export function startDispensing(soap, packs, tills = 8) {
  const acknowledged = [];
  const others = [];
  let running = true;
  const work = Array.from({ length: tills }, async () => {
    while (running && packs.length > 0) {
      const pack = packs.pop();
      const answer = await soap.send('G120', pack).catch(() => ({ code: 'no answer' }));
      (answer.code === 'SUCCESS' ? acknowledged : others).push({ ...pack, code: answer.code, trxId: answer.trxId });
      // A real client would wait too, and without the wait an outage would use up the packs.
      if (answer.code !== 'SUCCESS') await new Promise((resolve) => setTimeout(resolve, 200));
    }
  });
  return {
    acknowledged,
    others,
    async stop() {
      running = false;
      await Promise.all(work);
    },
  };
}

/** Each acknowledged call is in the log, each pack was decided at most once, and packs and log agree. */
export function expectNothingLost(storage, acknowledged, neverApplied = []) {
  return inspect(storage, async (query) => {
    const items = await query(`select serial_number as serial, nmvs_trx_id as id, call_items.return_code as code
      from call_items join calls using (account_id, number) where call_items.operation in ('G120', 'G125')`);
    const bySerial = new Map(items.map((item) => [item.serial, item]));
    expect(bySerial.size).toBe(items.length);
    expect(items.filter(({ code }) => code !== 'NMVS_SUCCESS')).toEqual([]);
    expect(acknowledged.filter(({ serialNumber, trxId }) => bySerial.get(serialNumber)?.id !== trxId)).toEqual([]);
    expect(neverApplied.filter(({ serialNumber }) => bySerial.has(serialNumber))).toEqual([]);
    const supplied = await query(
      `select serial_number as serial from packs where scenario = 'ACTIVE' and decommissioning is not null`,
    );
    expect([supplied.length, supplied.filter(({ serial }) => !bySerial.has(serial))]).toEqual([bySerial.size, []]);
  });
}
