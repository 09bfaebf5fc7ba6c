// Encryption stops a fuzzer at the first record, so the first byte picks how far in it starts.
import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { decodeBackup, encodeBackup } from '../../dist/server/platform/backup/format.js';
import { verifyBackup } from '../../dist/server/platform/backup/restore-backup.js';
import { StartupError } from '../../dist/server/platform/startup-error.js';

export const KEY = 'the key of a sample backup, which protects nothing';
const HEADER = await buffer(encodeBackup([], KEY));

function recordsIn(bytes) {
  try {
    return [JSON.parse(bytes)].flat();
  } catch {
    return undefined;
  }
}

export async function fuzz(data) {
  const rest = data.subarray(1);
  const records = data[0] % 3 === 2 && recordsIn(rest);
  const afterHeader = data[0] % 3 === 1 ? Buffer.concat([HEADER, rest]) : rest;
  const file = records ? await buffer(encodeBackup(records, KEY)) : afterHeader;
  async function read(position, length) {
    assert(position + length <= file.length, 'It read past the end.');
    return file.subarray(position, position + length);
  }
  try {
    await verifyBackup(decodeBackup({ size: file.length, read }, KEY));
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
  }
}
