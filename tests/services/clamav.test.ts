import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PDF, startBaseline } from '../support/baseline.ts';
import { tempFolder } from '../support/cli.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, eventually } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { pngWith } from '../support/screenshots.ts';
import { useOwnPortal } from '../support/test-portal.ts';

const port = await freePort();
const portal = useOwnPortal({ CLAMD_URL: `tcp://127.0.0.1:${port}` });
const MARKER = 'a harmless marker that only this test calls malware';

/** Starts a real daemon that knows one signature and accepts files of up to 1 MB. */
async function startClamd() {
  const folder = tempFolder(portal.env.DATA_DIR);
  writeFileSync(join(folder, 'test.ndb'), `Test.Marker:0:*:${Buffer.from(MARKER).toString('hex')}\n`);
  writeFileSync(
    join(folder, 'clamd.conf'),
    `Foreground yes\nDatabaseDirectory ${folder}\nTemporaryDirectory ${folder}\nTCPAddr 127.0.0.1\nTCPSocket ${port}\nStreamMaxLength 1M\n`,
  );
  const daemon = spawn(
    existsSync('/usr/sbin/clamd') ? '/usr/sbin/clamd' : 'clamd',
    ['-c', join(folder, 'clamd.conf')],
    { stdio: 'ignore' },
  );
  await once(daemon, 'spawn');
  await eventually(() => once(connect(port, '127.0.0.1').end(), 'connect').catch(() => false), 'clamd');
  return daemon;
}

test('uploads are labelled by ClamAV, and as not scanned while it is down or refuses the size', async ({
  onTestFinished,
}) => {
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  const upload = async (...parts) => (await run.upload(Buffer.concat([PDF, ...parts]))).body.submissions[0];
  const notScanned = { 'Malware Scanning scan result': 'Not scanned' };
  expect((await upload()).scanLabels).toEqual(notScanned);

  const daemon = await startClamd();
  onTestFinished(() => void daemon.kill());
  expect(await upload()).toMatchObject({
    flagged: false,
    scanLabels: {
      'Malware Scanning scan result': 'No threats found',
      'Malware Scanning scan time UTC': expect.stringMatching(/Z$/),
    },
  });
  for (const megabytes of [2, 19])
    expect((await upload(Buffer.alloc(megabytes * 1024 * 1024))).scanLabels).toEqual(notScanned);
  const flagged = await upload(Buffer.from(MARKER));
  expect(flagged).toMatchObject({
    flagged: true,
    scanLabels: { 'Malware Scanning scan result': expect.stringContaining('Test.Marker') },
  });

  expect((await run.addScreenshot('G110', 'T1')).body).toMatchObject({
    flagged: false,
    scanLabels: { 'Malware Scanning scan result': 'No threats found' },
  });
  expect((await run.addScreenshot('G110', 'T1', pngWith(MARKER))).body.flagged).toBe(true);

  const reviewer = await portal.staff('reviewer');
  const path = `/console/submissions/${flagged.id}/protocol`;
  expect((await reviewer.call('GET', path)).body).toMatchObject({
    statusCode: 409,
    message: expect.stringMatching(/^Warning/),
  });
  expect((await reviewer.get(path, undefined, { acknowledged: 'true' })).toString()).toContain(MARKER);

  const { id } = await supplier.post('/user/contact/auth', contactForm());
  await supplier.post(`/user/contact/requests/${id}/replies`, formOf({}, pngWith(MARKER)));
  const [{ file }] = (await reviewer.get(`/console/support/${id}`)).replies;
  expect([file.flagged, (await reviewer.call('GET', `/console/support/${id}/files/${file.id}`)).status]).toEqual([
    true,
    409,
  ]);
});
