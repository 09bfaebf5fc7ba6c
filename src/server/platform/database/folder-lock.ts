// The embedded database does not guard its folder, and two processes in one folder lose rows.
// Each process that wants the folder listens on a socket there, writes a claim, and then looks for other claims.
// A claim counts while its socket answers, so it ends with its process, however that ends. A busy process still
// answers, because the operating system does that for it. So does one in another container of the same machine.
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { connect, createServer } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { safeError } from '../log.ts';
import { StartupError } from '../startup-error.ts';

/** In bytes, on macOS. Node would cut a longer one without an error. */
const LONGEST_SOCKET_PATH = 103;
/** Linux's numbers for NFS, SMB, CIFS, SMB2 and Ceph. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0xc36400];
/** Two processes that start together see each other's claims, so both remove their claims and try again. */
const ATTEMPTS = 5;

const newName = (): string => randomBytes(6).toString('hex');
const claimFile = (claims: string, id: string): string => join(claims, `${id}.claim`);

async function atSocket<T>(claims: string, id: string, use: (address: string) => Promise<T>): Promise<T> {
  if (process.platform === 'win32') return use(`\\\\.\\pipe\\nmvs-portal-${id}`);
  if (Buffer.byteLength(join(claims, id)) <= LONGEST_SOCKET_PATH) return use(join(claims, id));
  const shortcut = join(tmpdir(), `nmvs-${newName()}`);
  fs.symlinkSync(claims, shortcut);
  return use(join(shortcut, id)).finally(() => fs.unlinkSync(shortcut));
}

async function answers(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    // Any other error, such as a full queue, does not show that the process has ended.
    return !['ECONNREFUSED', 'ENOENT'].includes(String((error as NodeJS.ErrnoException).code));
  } finally {
    socket.destroy();
  }
}

function removeClaim(claims: string, id: string): void {
  for (const path of [claimFile(claims, id), join(claims, id)]) fs.rmSync(path, { force: true });
}

/** Describes another process that holds the folder, and removes the claims of those that have ended. */
async function findHolder(claims: string, ownId: string): Promise<string | undefined> {
  const isShared = NETWORK_FILE_SYSTEMS.includes(fs.statfsSync(claims).type);
  const ids = fs.readdirSync(claims).flatMap((name) => /^(\w+)\.claim$/.exec(name)?.[1] ?? []);
  for (const id of ids.filter((other) => other !== ownId)) {
    const file = claimFile(claims, id);
    const holder = await fs.promises.readFile(file, 'utf8').catch(() => '');
    if (await atSocket(claims, id, answers)) return holder || 'another process';
    // The socket of a process on another machine never answers here.
    if (isShared && !holder.includes(` on ${hostname()},`)) return `${holder} (if that has ended, delete ${file})`;
    removeClaim(claims, id);
  }
  return undefined;
}

/** Gives the function that releases the folder, or a description of its holder. */
async function tryLock(claims: string): Promise<(() => void) | string> {
  const id = newName();
  const server = createServer((socket) => socket.destroy()).unref();
  function release(): void {
    server.close();
    removeClaim(claims, id);
  }
  fs.mkdirSync(claims, { recursive: true, mode: 0o700 });
  // Anyone with access to the folder may connect. The service's user can then see that a command run as root has ended.
  await atSocket(claims, id, (path) => once(server.listen({ path, writableAll: true }), 'listening'));
  try {
    const since = new Date().toISOString();
    fs.writeFileSync(claimFile(claims, id), `nmvs-portal, process ${process.pid} on ${hostname()}, since ${since}`);
    const holder = await findHolder(claims, id);
    if (holder) release();
    return holder ?? release;
  } catch (error) {
    release();
    throw error;
  }
}

export async function lockFolder(folder: string): Promise<() => void> {
  for (let attempt = 1; ; attempt += 1) {
    const outcome = await tryLock(join(folder, 'locks')).catch((error) => {
      throw new StartupError(
        `DATA_DIR must be a folder in which files and a socket can be made: ${safeError(error).message}.`,
      );
    });
    if (typeof outcome !== 'string') return outcome;
    if (attempt === ATTEMPTS)
      throw new StartupError(`DATA_DIR ${folder} is in use by ${outcome}; stop it, or choose another folder.`);
    await sleep(randomInt(100));
  }
}
