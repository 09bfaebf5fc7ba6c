// Vitest loads this file in place of @node-rs/argon2. It changes nothing until a test file calls `useCheapCrypto`.
import { createRequire } from 'node:module';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

const argon2: typeof import('@node-rs/argon2') = createRequire(import.meta.url)('@node-rs/argon2');
const CHEAPEST = { memoryCost: 8, timeCost: 1 };
const POOL_SIZE = 2;

let isCheap = false;

/** A hash holds its own parameters, so the real `verify` checks it quickly too. */
export const cheapHash = (password: string): Promise<string> => argon2.hash(password.normalize(), CHEAPEST);

export const hash: typeof argon2.hash = (password, options) => argon2.hash(password, isCheap ? CHEAPEST : options);
export const { verify } = argon2;

const generateKey = crypto.subtle.generateKey.bind(crypto.subtle);
const rsaKeys: ReturnType<typeof generateKey>[] = [];
let keysTaken = 0;

crypto.subtle.generateKey = (algorithm, ...rest) => {
  if (!isCheap || algorithm.name !== 'RSASSA-PKCS1-v1_5') return generateKey(algorithm, ...rest);
  const slot = keysTaken++ % POOL_SIZE;
  rsaKeys[slot] ??= generateKey(algorithm, ...rest);
  return rsaKeys[slot];
};

/** For this file's tests, the product in this process makes cheap password hashes and takes its RSA keys from a pool. */
export function useCheapCrypto(): void {
  beforeAll(() => {
    isCheap = true;
  });
  afterAll(() => {
    isCheap = false;
  });
}

/** Switches the real hashes and keys back on, until the running test ends. */
export function useRealCrypto(): void {
  const before = isCheap;
  isCheap = false;
  onTestFinished(() => {
    isCheap = before;
  });
}
