import { ENROLMENT_LIFETIME } from '../../../contract/enrolment-lifetime.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import type { Enrolment, FirstCode } from '../../../contract/second-factor.ts';
import { after } from '../../../domain/time.ts';
import { seal, sealToken, unsealToken } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import { authenticatorKey, WRONG_CODE } from './check-code.ts';
import { newAuthenticator, newRecoveryCodes, timeStepOf } from './codes.ts';
import { credentialsDigest, type Factor, type Holder, type HolderKind } from './holder.ts';

type Kind = Pick<HolderKind<never>, 'name' | 'site'>;

/** The browser holds the ticket in encrypted form, so an unfinished enrolment stores nothing on the server. */
interface Ticket {
  holderId: string;
  digest: string;
  secret: string;
  expiresAt: number;
}

const ticketKey = ({ keys }: Platform, { name }: Kind): Promise<Buffer> => keys.symmetric(`${name}-enrolments`);

/** The caller must have checked the holder's password, and the code of an existing authenticator. */
export async function offerAuthenticator(platform: Platform, kind: Kind, holder: Holder): Promise<Enrolment> {
  const { secret, uri } = newAuthenticator(kind.site, platform.config.publicUrl, holder.email);
  const expiresAt = after(platform.clock(), ENROLMENT_LIFETIME).getTime();
  const ticket: Ticket = { holderId: holder.id, digest: credentialsDigest(holder), secret, expiresAt };
  return { secret, uri, ticket: sealToken(await ticketKey(platform, kind), ticket) };
}

/** The first code proves that the app has the secret. Store `factor` only if the holder still has `digest`. */
export async function confirmAuthenticator(
  platform: Platform,
  kind: Kind,
  given: FirstCode,
): Promise<{ holderId: string; digest: string; factor: Factor; recoveryCodes: string[] }> {
  const now = platform.clock();
  const ticket = unsealToken<Ticket>(await ticketKey(platform, kind), given.ticket);
  if (!ticket?.holderId || ticket.expiresAt <= now.getTime())
    throw new ApiError(400, 'This setup has expired. Please start again.', { reason: 'token_invalid' });
  const { holderId, digest, secret } = ticket;
  const lastCodeStep = timeStepOf(given.code, secret, now);
  if (lastCodeStep === undefined) throw invalidInput({ code: WRONG_CODE });
  const sealedAuthenticator = seal(await authenticatorKey(platform, kind), Buffer.from(secret));
  const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
  return { holderId, digest, factor: { sealedAuthenticator, lastCodeStep, recoveryCodeHashes }, recoveryCodes };
}
