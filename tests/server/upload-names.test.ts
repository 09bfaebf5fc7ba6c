import { parse } from 'content-disposition';
import { expect, test } from 'vitest';
import { PDF, startBaseline } from '../support/baseline.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

test('an upload keeps its quotes and percent signs, and a PDF may begin with a blank line', async () => {
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  const [name, content] = ['"final" 100%20 é.pdf', Buffer.concat([Buffer.from('\r\n'), PDF])];
  await run.upload(content, name);
  const { lastProtocolFilename, testProtocolUri } = await run.status();
  expect(lastProtocolFilename).toBe(name);
  const download = await fetch(`${testProtocolUri}?token=${supplier.downloadToken}`);
  expect(parse(download.headers.get('content-disposition')).parameters.filename).toBe(name);
  expect(Buffer.from(await download.arrayBuffer())).toEqual(content);
});
