import { test } from 'vitest';
import { useCheapCrypto } from '../support/cheap-crypto.ts';
import { runCommand } from '../support/command-in-process.ts';
import { expectRestores } from '../support/sample-backups.ts';

useCheapCrypto();

// `tests/services/slow` opens every sample.
test('the oldest sample backup is restored with all its data', () => expectRestores('format-1.backup', runCommand));
