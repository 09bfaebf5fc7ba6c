import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { RECOVERY_CODE_LENGTH } from '../../../contract/second-factor.ts';
import { randomText } from '../../../domain/random.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';

const RECOVERY_CODE_COUNT = 10;
/** I, L and O are left out, because they look like 1 and 0. */
const RECOVERY_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Uses the defaults of RFC 6238 (SHA-1, six digits, 30 seconds), because some apps ignore other settings. */
export function newAuthenticator(site: string, publicUrl: string, email: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: `${site} ${new URL(publicUrl).hostname.replaceAll(':', '-')}`, label: email });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/**
 * Returns the 30-second step that a code belongs to.
 * The previous and next step are accepted too, to allow for slow typing and an inexact phone clock.
 */
export function timeStepOf(code: string, secret: string, now: Date): number | undefined {
  const timestamp = now.getTime();
  const drift = TOTP.validate({ token: code, secret: Secret.fromBase32(secret), timestamp, window: 1 });
  return drift === null ? undefined : TOTP.counter({ timestamp }) + drift;
}

/** Each code has 120 random bits, so a fast hash is safe enough. */
export function newRecoveryCodes(): { recoveryCodes: string[]; recoveryCodeHashes: string[] } {
  const codes = Array.from({ length: RECOVERY_CODE_COUNT }, () =>
    randomText(randomInt, RECOVERY_ALPHABET, RECOVERY_CODE_LENGTH),
  );
  return {
    recoveryCodes: codes.map((code) => code.replace(/.{4}(?!$)/g, '$&-')),
    recoveryCodeHashes: codes.map((code) => sha256(code)),
  };
}
