// Creating a database takes twice the memory of running one, and only the end of a process gives that back.
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';

// This code runs once, so optimising it would cost more than it saves.
setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
try {
  await (await PGlite.create(process.argv[2], { initDbStartParams: ['--set', 'shared_buffers=8MB'] })).close();
} catch (error) {
  process.stderr.write(String((error as Error).message));
  process.exit(1);
}
process.exit(0);
