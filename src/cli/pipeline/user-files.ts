import { existsSync, lstatSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import type { CreatedSandboxUser } from '../../contract/sandbox-users.ts';
import { CommandError, messageOf } from './command-error.ts';
import { toJson, writeOutput } from './write-output.ts';

/** A mode applies only to a new file, so an existing file is never written to. */
const NEW_AND_PRIVATE = { mode: 0o600, flag: 'wx' };

/** The names hold the user's id, so no other job has the same ones. */
function filesBeside(
  settingsFile: string,
  userId: string,
): Record<'caFile' | 'certFile' | 'keyFile' | 'p12File' | 'draft', string> {
  const { dir, name } = parse(resolve(settingsFile));
  const start = join(dir, `${name}-${encodeURIComponent(userId)}`);
  return {
    caFile: `${start}-ca.pem`,
    certFile: `${start}-client.pem`,
    keyFile: `${start}-client-key.pem`,
    p12File: `${start}-client.p12`,
    draft: `${start}.tmp`,
  };
}

/** The settings take the file's place, which must not happen to a folder, a link or a device such as /dev/stdout. */
export function assertReplaceable(settingsFile: string): void {
  const path = resolve(settingsFile);
  if (existsSync(path) && !lstatSync(path).isFile())
    throw new CommandError('--user must name an ordinary file, such as user.json.');
}

/** Writes everything except the settings file itself. The function that is returned does that, in one step. */
export function prepareUserFiles(settingsFile: string, portalUrl: string, user: CreatedSandboxUser): () => void {
  const { url, clientLoginId, userId, password, passphrase } = user;
  const { draft, ...files } = filesBeside(settingsFile, userId);
  const sandbox = { url, clientLoginId, userId, password, ...files, p12Passphrase: passphrase };
  writeOutput(files.caFile, user.caPem, NEW_AND_PRIVATE);
  writeOutput(files.certFile, user.certificatePem, NEW_AND_PRIVATE);
  writeOutput(files.keyFile, user.keyPem, NEW_AND_PRIVATE);
  writeOutput(files.p12File, Buffer.from(user.p12, 'base64'), NEW_AND_PRIVATE);
  writeOutput(draft, toJson({ portalUrl, sandbox }), NEW_AND_PRIVATE);
  return () => {
    try {
      renameSync(draft, settingsFile);
    } catch (error) {
      throw new CommandError(`${settingsFile} could not be written: ${messageOf(error)}.`);
    }
  };
}

export function removeFilesBeside(settingsFile: string, userId: string): void {
  const files = Object.values(filesBeside(settingsFile, userId));
  // The example client leaves such drafts if it is killed while it saves a new password or certificate.
  const drafts = [settingsFile, ...files].map((file) => `${file}.new`);
  for (const file of [...files, ...drafts]) if (existsSync(file)) rmSync(file);
}

/** Accepts only a file from `practice --user`, so that a wrong name cannot delete a user that people work with. */
export function readUserId(settingsFile: string): string {
  try {
    const { userId, keyFile } = JSON.parse(new TextDecoder().decode(readFileSync(settingsFile))).sandbox;
    if (keyFile.endsWith(`-${encodeURIComponent(userId)}-client-key.pem`)) return userId;
  } catch {
    // The parser's message would quote the file, which holds a password.
  }
  throw new CommandError(
    `${settingsFile} is not a readable file from "practice --user". You can delete any user on the portal’s Sandbox page.`,
  );
}
