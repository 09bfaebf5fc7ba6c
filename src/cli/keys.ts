import { rotateSecretKey, secretKeyFile } from '../server/platform/crypto/secret-key.ts';
import { withStoredData } from './with-stored-data.ts';

export function rotateKeys(): Promise<void> {
  return withStoredData(async (config, db) => {
    const { outcome, oldKeyFile } = await rotateSecretKey(config, db);
    const done = outcome === 'rotated' ? 'are now' : 'were already';
    const next = config.secretKey
      ? 'Set SECRET_KEY to the new key on every instance, and unset NEW_SECRET_KEY.'
      : `The new key is in ${secretKeyFile(config)}.`;
    const oldKey = oldKeyFile ? `the old key, which is kept in ${oldKeyFile}` : 'the old key, so keep it';
    console.log(
      `The keys ${done} encrypted with the new key. ${next} Take a new backup. Earlier backups need ${oldKey}.`,
    );
  });
}
