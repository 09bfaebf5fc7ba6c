// Signs staff in under `serve`, with an authenticator that shares no code with the product.
import { createHmac } from 'node:crypto';
import { PASSWORD, portalClient } from './portal-client.ts';

const clientOf = (portal) => (typeof portal === 'string' ? portalClient(portal) : portal);

/** RFC 6238, for a key in base 32. */
export function totp(secret, time = Date.now()) {
  const bits = [...secret.replaceAll(' ', '')]
    .map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'))
    .join('');
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => Number.parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(time / 30_000)));
  const mac = createHmac('sha1', key).update(step).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1_000_000).padStart(6, '0');
}

/**
 * The first sign-in of someone who has a password, such as a demo's administrator. `portal` is a client or a base URL.
 * Returns a signed-in client. Its `signInAgain(portal)` uses recovery codes, so it never waits for the next code.
 */
export async function enrolStaff(portal, { email, password }) {
  const { guest, as, platform } = clientOf(portal);
  const { secret, ticket } = await guest.post('/console/auth/authenticator', { email, password });
  const code = totp(secret, platform?.clock().getTime());
  const { token, recoveryCodes } = await guest.post('/console/auth/authenticator/confirm', { ticket, code });
  async function signInAgain(other = portal) {
    const client = clientOf(other);
    const session = await client.guest.post('/console/auth/login', { email, password, code: recoveryCodes.shift() });
    if (session.recoveryCodes) recoveryCodes.splice(0, recoveryCodes.length, ...session.recoveryCodes);
    return client.as(session.token);
  }
  return { ...as(token), email, password, secret, recoveryCodes, signInAgain };
}

/** Like `enrolStaff`, but starts from any text that holds the link that `staff add` or `staff reset` prints. */
export async function signInInvitedStaff(portal, link, password = PASSWORD) {
  const [, token] = String(link).match(/set-password\?t=([\w-]+)/);
  const { email } = await clientOf(portal).guest.post('/console/auth/password', { token, password });
  return enrolStaff(portal, { email, password });
}

/** Turns on the second factor of a supplier's person. `nextCode` moves the portal's clock, because a code works once. */
export async function enrolPerson(portal, { email, password }) {
  const { guest, as, platform, advance } = portal;
  const { secret, ticket } = await guest.post('/user/auth/authenticator', { email, password });
  const code = () => totp(secret, platform?.clock().getTime());
  const session = await guest.post('/user/auth/authenticator/confirm', { ticket, code: code() });
  function nextCode() {
    advance(30_000);
    return code();
  }
  return { ...as(session.token), ...session, personId: session.id, password, secret, nextCode };
}
