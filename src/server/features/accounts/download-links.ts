import { LINK_KINDS, type LinkKind } from '../../../contract/route.ts';
import { sealToken, unsealToken } from '../../platform/crypto/secrets.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { findSignedInUser, findUserOfSignIn } from './sessions.ts';

type TokenContent = Pick<SupplierCaller, 'userId' | 'signInId' | 'country'> & { kind: LinkKind };

const linkKey = ({ keys }: Platform): Promise<Buffer> => keys.symmetric('download-links');

export async function issueLinkTokens(
  platform: Platform,
  { userId, signInId, country }: SupplierCaller,
): Promise<Record<LinkKind, string>> {
  const key = await linkKey(platform);
  const tokenFor = (kind: LinkKind): string =>
    sealToken(key, { userId, signInId, country, kind } satisfies TokenContent);
  return Object.fromEntries(LINK_KINDS.map((kind) => [kind, tokenFor(kind)])) as Record<LinkKind, string>;
}

/**
 * Accepts a link token of this kind.
 * Also accepts a sign-in's download token, which programs use to build their own links.
 */
export async function findOwnerOfDownloadLink(
  platform: Platform,
  token: string,
  kind: LinkKind | undefined,
): Promise<SupplierCaller | undefined> {
  const content = unsealToken<TokenContent>(await linkKey(platform), token);
  if (!content) return findSignedInUser(platform, token, 'download');
  return content.kind === kind ? findUserOfSignIn(platform, content) : undefined;
}
