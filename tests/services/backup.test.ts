import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startProcess, TESTING } from '../support/cli.ts';
import { expectMainJob } from '../support/expect-main-job.ts';
import { doMainJob } from '../support/main-job.ts';
import { portalClient } from '../support/portal-client.ts';
import { query } from '../support/postgres-server.ts';
import { smallDisk } from '../support/small-disk.ts';
import { demoSoapClient, newTrxId } from '../support/soap-client.ts';
import { emptyFolder, freshStorage } from '../support/storage.ts';
import { digestOf } from '../support/stored-data.ts';

async function copy(from, to) {
  const file = join(emptyFolder().DATA_DIR, 'portal.backup');
  expect(await runCli(['backup', file], from)).toMatchObject({ code: 0 });
  expect(await runCli(['restore', file], to)).toMatchObject({ code: 0 });
}

test('a trial on the embedded database moves to a server and back, with every value unchanged', async ({
  onTestFinished,
}) => {
  const trial = emptyFolder();
  const first = await startProcess('demo', { ...trial, ...TESTING });
  const facts = await doMainJob(portalClient(first.url, first.demo)).finally(first.stop);
  const SECRET_KEY = readFileSync(join(trial.DATA_DIR, 'secret.key'), 'utf8');
  const server = { ...(await freshStorage({ empty: true })), SECRET_KEY };
  const back = { ...emptyFolder(), SECRET_KEY };
  await copy(trial, server);
  await copy(server, back);
  const original = await digestOf(trial);
  expect(original.calls.rows).toBeGreaterThan(20);
  expect(await digestOf(server)).toEqual(original);
  expect(await digestOf(back)).toEqual(original);

  const moved = await startProcess('demo', { ...server, ...TESTING });
  onTestFinished(() => moved.stop());
  const portal = portalClient(moved.url, moved.demo);
  await expectMainJob(portal, facts);
  // The two databases stem this word differently, so it is found only if the server has built its own index.
  const { docs } = await (await portal.signIn(facts.signIn)).post('/faq/search', { text: 'internal' });
  expect(docs.map(({ title }) => title).join()).toContain('an internal error with XML');
}, 300_000);

test('a backup taken while calls arrive holds one consistent state', async ({ onTestFinished }) => {
  const live = await freshStorage();
  const running = await startProcess('demo', { ...live, ...TESTING });
  onTestFinished(() => running.stop());
  const { active } = await (await portalClient(running.url, running.demo).signIn(running.demo.supplier)).createSet();
  const soap = demoSoapClient(running.demo);
  const codes = [];
  let calling = true;
  const load = active.slice(0, 4).map(async (pack) => {
    while (calling) {
      const ref = newTrxId();
      codes.push((await soap.send('G120', pack, { clientTrxId: ref })).code);
      codes.push((await soap.send('G121', pack, { ref })).code);
    }
  });
  await expect.poll(() => codes.length).toBeGreaterThan(20);
  const target = await freshStorage({ empty: true });
  await copy(live, target).finally(() => {
    calling = false;
  });
  await Promise.all(load);
  expect(new Set(codes)).toEqual(new Set(['SUCCESS']));

  // These four tables are read one after another, and every commit changes them all.
  const [counts] = await query(
    target.DATABASE_URL,
    `select (select count(*)::int from calls) as calls, (select count(*)::int from call_bodies) as bodies,
      (select sum(last_call_number)::int from sandbox_accounts) as numbered,
      (select count(*)::int from packs where scenario = 'ACTIVE' and decommissioning is not null) as supplied,
      (select sum(case operation when 'G120' then 1 else -1 end)::int from calls) as logged`,
  );
  expect(counts).toMatchObject({ bodies: counts.calls, numbered: counts.calls, supplied: counts.logged });
  expect(counts.calls).toBeGreaterThan(20);
  expect(counts.calls).toBeLessThan(codes.length);
});

test('a restore that fails half-way leaves the database empty, and a full disk keeps the last backup', async ({
  onTestFinished,
}) => {
  const source = await freshStorage();
  const disk = await smallDisk(1);
  onTestFinished(disk.remove);
  const file = join(disk.path, 'portal.backup');
  writeFileSync(file, 'the last good one');
  disk.fill();
  expect(await runCli(['backup', file], source)).toMatchObject({
    code: 1,
    output: expect.stringContaining('no space left'),
  });
  expect([readFileSync(file, 'utf8'), readdirSync(disk.path).sort()]).toEqual([
    'the last good one',
    ['filler', 'portal.backup'],
  ]);

  const target = await freshStorage({ empty: true });
  const elsewhere = join(source.DATA_DIR, 'portal.backup');
  await runCli(['backup', elsewhere], source);
  // The foreign keys are created again after all rows are restored, and this makes that step fail.
  await query(
    target.DATABASE_URL,
    `create function refuse() returns event_trigger language plpgsql as $$ begin
      if to_regclass('users') is not null then if exists (select from users) then raise 'refused half-way'; end if; end if;
    end $$; create event trigger refuse on ddl_command_start execute function refuse()`,
  );
  expect((await runCli(['restore', elsewhere], target)).output).toContain('refused half-way');
  expect(await digestOf(target)).toEqual({});
});
