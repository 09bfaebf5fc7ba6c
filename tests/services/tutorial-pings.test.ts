import { expect, test } from 'vitest';
import { runIn } from '../support/run-examples.ts';
import { useSharedPortal } from '../support/test-portal.ts';
import { tutorialReader } from '../support/tutorial-reader.ts';

const portal = useSharedPortal();

test('the tutorials’ Python and Java examples ping the sandbox', async () => {
  const { folder, save, chapter, follow } = await tutorialReader(portal);
  save('ping.xml', (await chapter('A first ping'))[0].text);
  const examples = await chapter('The certificate in your code');

  const python = examples.find(({ lang }) => lang === 'python');
  expect(await runIn(folder, 'python3', '-c', python.text)).toContain(python.promised[0]);
  expect(await follow(examples.filter(({ lang }) => ['java', 'bash'].includes(lang)))).toEqual(python.promised);
});
