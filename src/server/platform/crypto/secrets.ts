import { createCipheriv, createDecipheriv, createHash, randomBytes, randomInt } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import { unmetPasswordRules } from '../../../domain/password-policy.ts';
import { randomText } from '../../../domain/random.ts';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function seal(key: Buffer, plain: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Throws if the key is wrong or a byte was changed. */
export function unseal(key: Buffer, sealed: Buffer): Buffer {
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
}

export function sealJson(key: Buffer, value: unknown): Buffer {
  return seal(key, Buffer.from(JSON.stringify(value)));
}

export function unsealJson<Value>(key: Buffer, sealed: Buffer): Value {
  return JSON.parse(unseal(key, sealed).toString());
}

/** For a value that travels in a link or through a browser, and so needs no row. */
export function sealToken(key: Buffer, value: object): string {
  return sealJson(key, value).toString('base64url');
}

/** Undefined for any text that was not sealed under this key. */
export function unsealToken<Value>(key: Buffer, token: string): Value | undefined {
  try {
    return unsealJson<Value>(key, Buffer.from(token, 'base64url'));
  } catch {
    return undefined;
  }
}

export function sha256(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Only the hash is stored. A token is long and random, so a fast hash is enough. */
export function newToken(): { token: string; tokenHash: string } {
  const token = randomBytes(32).toString('base64url');
  return { token, tokenHash: sha256(token) };
}

/** These characters cannot be confused with each other, and are safe in XML, a shell and a URL. */
const READABLE = 'abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789';

export function generatePassword(): string {
  const password = Array.from({ length: 3 }, () => randomText(randomInt, READABLE, 6)).join('_');
  return unmetPasswordRules(password).length === 0 ? password : generatePassword();
}

/** Argon2id with the library's defaults. Normalised, so that é is the same on every keyboard. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize());
}

/** Takes the same time with and without a hash, so that the timing does not show who has an account. */
export async function verifyPassword(passwordHash: string | null | undefined, password: string): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, password.normalize());
  await hashPassword(password);
  return false;
}
