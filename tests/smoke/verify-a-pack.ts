// Starts the built product on the Node that runs this file, with an empty data folder, and verifies one pack.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { startProcess, TESTING, tempFolder } from '../support/cli.ts';
import { portalClient } from '../support/portal-client.ts';

const DATA_DIR = tempFolder();
const running = await startProcess('demo', { DATA_DIR, ...TESTING });
try {
  const supplier = await portalClient(running.url, running.demo).connectedSupplier();
  const { active } = await supplier.createSet();
  const { code, state } = await supplier.soap.send('G110', active[0]);
  assert.deepEqual({ code, state }, { code: 'SUCCESS', state: 'ACTIVE' });
  assert.equal((await supplier.log())[0].businessProcessId, 'G110');
  assert.equal((await running.stop()).code, 0);
  process.stdout.write(`A pack was verified on Node ${process.version}.\n`);
} finally {
  await running.stop();
  rmSync(DATA_DIR, { recursive: true, force: true });
}
