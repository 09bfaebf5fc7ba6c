// tutorial-clients.test.ts runs the same programs on the served WSDL. So a supplier who generates a client again changes no code.
import { expect, test } from 'vitest';
import { releasedWsdl } from '../support/released-wsdl.ts';
import { useSharedPortal } from '../support/test-portal.ts';
import { tutorialReader } from '../support/tutorial-reader.ts';

const portal = useSharedPortal();
const RARE_CODE = 'NMVS_TI_TO_01';

test.each([
  { language: 'Java', served: /^.*(\?wsdl'|Pki\.wsdl)$/gm, stored: '', readAs: 'An unknown code' },
  { language: 'PHP', served: /https:.*\?wsdl/g, stored: 'SinglePack.wsdl', readAs: RARE_CODE },
])(
  'with the released WSDL, the $language program dispenses a pack and survives a code that this WSDL lacks',
  async ({ language, served, stored, readAs }) => {
    const { save, chapter, follow } = await tutorialReader(portal);
    save('SinglePack.wsdl', releasedWsdl(portal.demo.sandbox.url));
    const examples = (await chapter(`A generated client in ${language}`)).map((example) => ({
      ...example,
      text: example.text.replace(served, stored),
    }));
    expect(JSON.stringify(examples)).not.toContain('?wsdl');

    const last = examples.findIndex(({ promised }) => promised.includes(RARE_CODE));
    const steps = [...examples.slice(0, last), { ...examples[last], promised: [readAs] }];
    expect(await follow(steps)).toEqual(['NMVS_SUCCESS INACTIVE', readAs]);
  },
);
