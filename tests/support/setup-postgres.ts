import { rm } from 'node:fs/promises';
import { startProcess, tempFolder } from './cli.ts';
import { query, startPostgres } from './postgres-server.ts';

export default async function setup({ provide }) {
  const server = await startPostgres();
  const scratch = tempFolder();
  const secretKey = 'a secret key for the tests, and for nothing else';
  await query(`${server.url}/postgres`, 'create database prepared');
  await (
    await startProcess('demo', { DATA_DIR: scratch, DATABASE_URL: `${server.url}/prepared`, SECRET_KEY: secretKey })
  ).stop();
  provide('storage', { scratch, postgres: server.url, secretKey });
  return async () => {
    server.remove();
    await rm(scratch, { recursive: true, force: true });
  };
}
