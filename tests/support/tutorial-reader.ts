import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tempFolder } from './cli.ts';
import { factIn } from './portal-client.ts';
import { examplesIn, runIn } from './run-examples.ts';

/** A supplier who has followed chapters 1 and 2, and has a set of packs and an API token. */
export async function tutorialReader(portal) {
  const supplier = await portal.supplier();
  await supplier.post('/user/sandbox/request-username', { sandbox: '1' });
  const credentials = await portal.mail(supplier.email, /sandbox credentials/);
  const login = {
    userId: factIn(credentials, 'User ID'),
    password: factIn(credentials, 'Initial password'),
    tan: factIn(await portal.mail(supplier.email, /TAN/), 'TAN'),
  };
  const issued = await portal.guest.post('/pki/certificate', login);
  const set = await supplier.createSet();
  const blanks = {
    'YOUR-PASSWORD': login.password,
    'YOUR-PASSPHRASE': issued.passphrase,
    'YOUR-API-TOKEN': (await supplier.post('/user/api-tokens', { name: 'Tutorial' })).token,
  };

  const folder = tempFolder(portal.env.DATA_DIR);
  const save = (name, content) => writeFileSync(join(folder, name), content);
  save('client.p12', Buffer.from(issued.p12, 'base64'));
  save('client.pem', issued.certificatePem);
  save('client-key.pem', issued.keyPem);
  save('ca.pem', issued.caPem);

  async function chapter(title) {
    const chapters = await supplier.get('/tutorials');
    return examplesIn(chapters.find((candidate) => candidate.title === title).markdown);
  }

  /** Each block runs in a new shell, so the variables of earlier blocks are set again. */
  const exported = [];
  /** Saves each file, runs each command, and checks each promised answer. Returns the answers. */
  async function follow(examples) {
    const answers = [];
    for (const { lang, text, promised, file } of examples) {
      if (file) {
        save(file, text);
        continue;
      }
      expect(lang, text).toBe('bash');
      const script = Object.entries(blanks).reduce((done, [blank, value]) => done.replaceAll(blank, value), text);
      const output = await runIn(folder, 'bash', '-ec', [...exported, script].join('\n'));
      exported.push(...(script.match(/^export .*/gm) ?? []));
      for (const expected of promised) expect(output, text).toContain(expected);
      answers.push(...promised);
    }
    return answers;
  }

  return { supplier, login, issued, set, folder, save, chapter, follow };
}
