import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { RECOVERY_CODE_LENGTH } from '../../../contract/staff.ts';
import { randomText } from '../../../domain/random.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';

const RECOVERY_CODE_COUNT = 10;
/** Without I, L and O, which are read as 1 and 0. */
const RECOVERY_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export const authenticatorKey = ({ keys }: Platform): Promise<Buffer> => keys.symmetric('staff-authenticators');

/** With the defaults of RFC 6238 (SHA-1, six digits, 30 seconds), since some apps ignore any others. */
export function newAuthenticator(publicUrl: string, email: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: `NMVS Portal ${new URL(publicUrl).hostname.replaceAll(':', '-')}`, label: email });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** The 30-second step that a code belongs to. One step either way allows for slow typing and a phone's clock. */
export function timeStepOf(code: string, secret: string, now: Date): number | undefined {
  const timestamp = now.getTime();
  const drift = TOTP.validate({ token: code, secret: Secret.fromBase32(secret), timestamp, window: 1 });
  return drift === null ? undefined : TOTP.counter({ timestamp }) + drift;
}

/** Each has 120 random bits, so a fast hash will do. */
export function newRecoveryCodes(): { recoveryCodes: string[]; recoveryCodeHashes: string[] } {
  const codes = Array.from({ length: RECOVERY_CODE_COUNT }, () =>
    randomText(randomInt, RECOVERY_ALPHABET, RECOVERY_CODE_LENGTH),
  );
  return {
    recoveryCodes: codes.map((code) => code.replace(/.{4}(?!$)/g, '$&-')),
    recoveryCodeHashes: codes.map((code) => sha256(code)),
  };
}
