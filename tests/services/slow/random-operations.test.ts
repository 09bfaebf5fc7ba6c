import { expect, test } from 'vitest';
import { playRandomOperations } from '../../support/pack-model.ts';
import { useSharedPortal } from '../../support/test-portal.ts';

const portal = useSharedPortal();

test('long runs of random operations follow the rules, and reach every answer', async () => {
  expect((await playRandomOperations(portal, 14)).join(' ')).toBe(
    'NC_PCK_06 NC_PCK_06! NC_PCK_19! NC_PCK_20! NC_PCK_21! NC_PCK_22 NC_PCK_22! NC_PCK_23 NC_PCK_27! NC_PCK_29 NC_PCK_30 SUCCESS',
  );
});
