import { rotateSecretKey, secretKeyFile } from '../server/platform/secret-key.ts';
import { withStoredData } from './with-stored-data.ts';

export function rotateKeys(): Promise<void> {
  return withStoredData(async (config, db) => {
    const outcome = await rotateSecretKey(config, db);
    const done = outcome === 'rotated' ? 'are now' : 'were already';
    const next = config.secretKey
      ? 'Set SECRET_KEY to it on every instance, and unset NEW_SECRET_KEY.'
      : `It is in ${secretKeyFile(config)}.`;
    console.log(`The keys ${done} sealed under the new key. ${next} Take a new backup: earlier ones need the old key.`);
  });
}
