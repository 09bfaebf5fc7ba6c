import { isNull } from 'drizzle-orm';
import { sealToken, unsealToken } from '../../platform/crypto/secrets.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import type { Platform } from '../../platform/platform.ts';
import { invalidToken } from '../accounts/mailed-links.ts';
import type { Request } from './find-requests.ts';
import { supportRequests } from './tables.ts';

const KEY_NAME = 'support-links';

export const IS_OF_GUEST = isNull(supportRequests.supplierId);

/**
 * Call this before a transaction. A guest's link is only ever mailed: anyone can type any address into the form,
 * and the answers are meant for the owner of that address.
 */
export async function requestLinks({
  config,
  keys,
}: Platform): Promise<(request: Pick<Request, 'id' | 'supplierId'>) => Block[]> {
  const key = await keys.symmetric(KEY_NAME);
  const button = 'Open the request';
  return ({ id, supplierId }) =>
    supplierId
      ? [{ button, url: `${config.publicUrl}/portal/requests/${id}` }]
      : [
          { button, url: `${config.publicUrl}/request?t=${sealToken(key, { id })}` },
          'Keep this link private. Anyone who has it can read the request and reply to it.',
        ];
}

export async function idOfLink({ keys }: Platform, token: string): Promise<string> {
  const sealed = unsealToken<{ id: string }>(await keys.symmetric(KEY_NAME), token);
  if (!sealed) throw invalidToken();
  return sealed.id;
}
