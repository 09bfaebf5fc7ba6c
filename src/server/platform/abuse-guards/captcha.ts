import { type Challenge, createChallenge, randomInt, verifySolution } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';
import { ApiError } from '../../../contract/errors.ts';
import { after, HOUR } from '../../../domain/time.ts';
import type { Platform } from '../platform.ts';

const LIFETIME = HOUR;

export interface Captcha {
  challenge(): Promise<Challenge>;
  assertSolved(token: string | undefined): Promise<void>;
}

/** A proof of work (ALTCHA): no pictures to read, and no other host to ask. */
export async function createCaptcha({ config, keys, throttle }: Platform): Promise<Captcha> {
  const secrets = {
    deriveKey,
    hmacSignatureSecret: (await keys.symmetric('captcha-challenges')).toString('hex'),
    hmacKeySignatureSecret: (await keys.symmetric('captcha-solutions')).toString('hex'),
  };

  async function solvedNonce(token: string): Promise<string | undefined> {
    try {
      const { challenge, solution } = JSON.parse(Buffer.from(token, 'base64').toString());
      const { verified } = await verifySolution({ challenge, solution, ...secrets });
      return verified ? challenge.parameters.nonce : undefined;
    } catch {
      return undefined;
    }
  }

  return {
    challenge: () =>
      createChallenge({
        algorithm: 'PBKDF2/SHA-256',
        cost: 2000,
        counter: randomInt(1500, 500),
        expiresAt: after(new Date(), LIFETIME),
        ...secrets,
      }),
    async assertSolved(token) {
      if (!config.captcha) return;
      const nonce = token && (await solvedNonce(token));
      // The library would accept one solution any number of times.
      if (nonce && (await throttle.count(`captcha ${nonce}`, LIFETIME)).hits === 1) return;
      throw new ApiError(400, 'The captcha is missing, has expired or was used already. Please solve it again.', {
        reason: 'captcha_failed',
      });
    },
  };
}
