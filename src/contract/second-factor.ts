// The second factor that staff and suppliers share: an authenticator app, and recovery codes.
import { z } from 'zod';
import { blankable, email, givenPassword, line } from './fields.ts';

export const RECOVERY_CODE_LENGTH = 24;

/**
 * Accepts a code as people type or paste it: with spaces or dashes, in upper or lower case, and with O for 0 or I and L
 * for 1.
 */
const typedCode = z
  .string()
  .max(200)
  .overwrite((text) =>
    text
      .normalize('NFKC')
      .replace(/[^\p{L}\p{N}]/gu, '')
      .toUpperCase()
      .replaceAll('O', '0')
      .replace(/[IL]/g, '1'),
  );
const appCode = typedCode.regex(/^\d{6}$/, 'The app’s code has 6 digits.');
const eitherCode = blankable(
  typedCode.regex(
    new RegExp(`^(\\d{6}|[\\dA-Z]{${RECOVERY_CODE_LENGTH}})$`),
    `The app’s code has 6 digits, and a recovery code has ${RECOVERY_CODE_LENGTH} letters and digits.`,
  ),
);

export const credentialsWithCode = z.object({ email, password: givenPassword, code: eitherCode });
export type CredentialsWithCode = z.output<typeof credentialsWithCode>;

export const bothFactors = z.object({ currentPassword: givenPassword, code: eitherCode });
export type BothFactors = z.output<typeof bothFactors>;

export const recoveryCodes = z.array(z.string()).describe('New recovery codes. They are shown only once');

export const enrolment = z.object({ secret: z.string(), uri: z.string(), ticket: z.string() });
export type Enrolment = z.output<typeof enrolment>;

export const firstCode = z.object({ ticket: line(1000), code: appCode });
export type FirstCode = z.output<typeof firstCode>;
