import { vi } from 'vitest';
import { backup } from '../../src/cli/backup.ts';
import { rotateKeys } from '../../src/cli/keys.ts';
import { restore } from '../../src/cli/restore.ts';
import { staffCommand } from '../../src/cli/staff-command.ts';
import { ApiError } from '../../src/contract/errors.ts';
import { StartupError } from '../../src/server/platform/startup-error.ts';

const COMMANDS = {
  backup: ([file]) => backup(file),
  restore: (args) => restore(args.at(-1), { check: args.includes('--check') }),
  keys: () => rotateKeys(),
  staff: (args) => staffCommand().parseAsync(args, { from: 'user' }),
};

/** Like `runCli`, but without the time that a new process needs to load the product. */
export async function runCommand([name, ...args], env) {
  const ownEnv = process.env;
  let output = '';
  const printing = vi.spyOn(console, 'log').mockImplementation((line) => {
    output += `${line}\n`;
  });
  process.env = { ...env };
  try {
    await COMMANDS[name](args);
    return { code: 0, output };
  } catch (error) {
    if (!(error instanceof StartupError || error instanceof ApiError)) throw error;
    return { code: 1, output: `${output}${error.message}\n` };
  } finally {
    process.env = ownEnv;
    printing.mockRestore();
  }
}
