import { loadSignInPage, SIGN_IN_SCRIPT_BYTES } from '../../tests/support/page-weight.ts';
import { openPage } from '../support/browser.ts';
import { startProduct } from '../support/product.ts';
import { type Part, whole } from '../support/report.ts';

export const script: Part = async ({ databases }) => {
  const { url } = await startProduct(databases[0], { CAPTCHA: 'on' });
  const { scripts, gzippedScriptBytes } = await loadSignInPage(await openPage(url));
  return [
    {
      what: 'Script that the sign-in page loads',
      measured: `${whole(gzippedScriptBytes / 1000)} KB gzipped, in ${scripts.length} files`,
      target: `at most ${SIGN_IN_SCRIPT_BYTES / 1000} KB`,
      met: gzippedScriptBytes <= SIGN_IN_SCRIPT_BYTES,
    },
  ];
};
