// Reads a user's settings and certificate files, and saves changes to them.
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

export const toJson = (value) => `${JSON.stringify(value, null, 2)}\n`;

export function readJson(file) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    // The parser's message would quote the file, which may hold a password.
    throw new Error(error instanceof SyntaxError ? `${file} is not JSON.` : `${error.message}.`);
  }
}

/** No file is replaced until all new ones are on the disk, so a full disk leaves the old ones working. */
function replaceFiles(contents) {
  const files = contents.map(([file, content]) => ({ path: realpathSync(file), content }));
  try {
    for (const { path, content } of files) {
      rmSync(`${path}.new`, { force: true });
      writeFileSync(`${path}.new`, content, { mode: 0o600, flag: 'wx', flush: true });
    }
  } catch (error) {
    for (const { path } of files) rmSync(`${path}.new`, { force: true });
    throw error;
  }
  for (const { path } of files) renameSync(`${path}.new`, path);
}

/** Returns the user of `settings`, which were read from `file`. */
export function openUser(file, settings) {
  if (!settings?.sandbox) throw new Error(`${file} has no sandbox settings.`);
  const { sandbox } = settings;
  for (const name of ['url', 'clientLoginId', 'userId', 'password', 'caFile', 'certFile', 'keyFile'])
    if (typeof sandbox[name] !== 'string') throw new Error(`${file} has no ${name}.`);

  /** A relative name is looked for beside the settings, and then in the working folder. */
  const find = (name) => name && [resolve(dirname(file), name), name].find((path) => existsSync(path));
  const [ca, cert, key] = [sandbox.caFile, sandbox.certFile, sandbox.keyFile].map((name) => {
    if (!find(name)) throw new Error(`${name}, which ${file} names, does not exist.`);
    return readFileSync(find(name));
  });
  const login = { ...sandbox, ca, cert, key };

  function save(changes) {
    const { cert, key, p12, ...values } = changes;
    const certificateFiles = [
      [find(sandbox.certFile), cert],
      [find(sandbox.keyFile), key],
      [find(sandbox.p12File), p12],
    ].filter(([path, content]) => path && content);
    Object.assign(sandbox, values);
    replaceFiles([...certificateFiles, [file, toJson(settings)]]);
    Object.assign(login, changes);
  }
  return { login, save };
}
