import { X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { runIn } from '../support/run-examples.ts';
import { useSharedPortal } from '../support/test-portal.ts';
import { tutorialReader } from '../support/tutorial-reader.ts';

const portal = useSharedPortal();
let reader;
beforeAll(async () => {
  reader = await tutorialReader(portal);
});
const run = (...command) => runIn(reader.folder, ...command);

test('client.p12 opens in Java 8', async () => {
  const home = process.env.JAVA8_HOME;
  if (!home) throw new Error('Set JAVA8_HOME to the folder of a JDK 8. CONTRIBUTING.md says how to install one.');
  reader.save(
    'Open.java',
    `public class Open {
      public static void main(String[] args) throws Exception {
        java.security.KeyStore store = java.security.KeyStore.getInstance("PKCS12");
        store.load(new java.io.FileInputStream("client.p12"), args[0].toCharArray());
        String alias = store.aliases().nextElement();
        String key = store.getKey(alias, args[0].toCharArray()).getAlgorithm();
        int chain = store.getCertificateChain(alias).length;
        System.out.print(System.getProperty("java.specification.version") + " " + key + " " + chain);
      }
    }`,
  );
  await run(join(home, 'bin/javac'), 'Open.java');
  expect(await run(join(home, 'bin/java'), 'Open', reader.issued.passphrase)).toBe('1.8 RSA 2');
});

test('client.p12 opens in Mono', async () => {
  reader.save(
    'Open.cs',
    `class Open {
      static void Main(string[] args) {
        var opened = new System.Security.Cryptography.X509Certificates.X509Certificate2("client.p12", args[0]);
        System.Console.Write(opened.Thumbprint + " " + opened.PrivateKey.KeySize);
      }
    }`,
  );
  await run('mcs', 'Open.cs');
  const thumbprint = new X509Certificate(reader.issued.certificatePem).fingerprint.replaceAll(':', '');
  expect(await run('mono', 'Open.exe', reader.issued.passphrase)).toBe(`${thumbprint} 2048`);
});

test('client.p12 opens in OpenSSL 3 without -legacy', async () => {
  const { passphrase, certificatePem, keyPem, caPem } = reader.issued;
  expect(await run('openssl', 'version')).toMatch(/^OpenSSL 3\./);
  const content = await run('openssl', 'pkcs12', '-in', 'client.p12', '-passin', `pass:${passphrase}`, '-noenc');
  for (const pem of [certificatePem, keyPem, caPem]) expect(content).toContain(pem.trim());
});
