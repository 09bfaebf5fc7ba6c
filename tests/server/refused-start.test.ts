import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { useCheapCrypto } from '../support/cheap-crypto.ts';
import { freePorts } from '../support/ports.ts';
import { freshStorage } from '../support/storage.ts';
import { startTestPortal } from '../support/test-portal.ts';

useCheapCrypto();

// `tests/services/slow` checks the same with the built command, which must then exit.
test('a wrong SECRET_KEY or a port in use stops the start, and the error says what to do', async ({
  onTestFinished,
}) => {
  const settings = { ...(await freshStorage()), ...(await freePorts()) };
  await expect(startTestPortal({ ...settings, SECRET_KEY: 'x'.repeat(32) })).rejects.toThrow(
    'SECRET_KEY is not the key that this database was written with.',
  );
  const occupant = createServer().listen(settings.PORT, '127.0.0.1');
  onTestFinished(() => void occupant.close());
  await once(occupant, 'listening');
  await expect(startTestPortal(settings)).rejects.toThrow(
    `Port ${settings.PORT} is in use on 127.0.0.1; stop what holds it, or set PORT to another port.`,
  );
});
