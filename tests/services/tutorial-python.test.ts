import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { examplesIn, runIn } from '../support/run-examples.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

test('the tutorials’ Python example pings the sandbox', async () => {
  const examples = (await (await portal.signIn(portal.demo.supplier)).get('/tutorials')).flatMap(({ markdown }) =>
    examplesIn(markdown),
  );
  const [ping, python] = ['xml', 'python'].map((wanted) => examples.find(({ lang }) => lang === wanted));
  writeFileSync(join(portal.env.DATA_DIR, 'ping.xml'), ping.text);
  expect(await runIn(portal.env.DATA_DIR, 'python3', '-c', python.text)).toContain(python.promised[0]);
});
