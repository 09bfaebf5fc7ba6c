import { execSync } from 'node:child_process';
import { createHash, generateKeyPairSync } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'drizzle-orm';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { passAnswers } from '../../support/checks.ts';
import { tempFolder } from '../../support/cli.ts';
import { pdfText } from '../../support/read-pdf.ts';
import { PNG, pngWith } from '../../support/screenshots.ts';
import { useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal();

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const filesOf = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));

function unpack(files) {
  const folder = tempFolder(portal.env.DATA_DIR);
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

test('the archive holds everything of a certified submission, and the commands of its README verify it', async () => {
  const supplier = await portal.connectedSupplier();
  const reviewer = await portal.staff('reviewer');
  const run = await startBaseline(supplier, { productName: '<script>Till</script>' });
  await run.play();
  await passAnswers(supplier, run);
  await run.addScreenshot('ANSWERS', 'A3');
  const { submissions } = await supplier.post('/baseline/protocol/create', await run.protocol());
  const [{ id, evidenceSha256 }] = submissions;
  await reviewer.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED' });

  const files = filesOf(await reviewer.get(`/console/submissions/${id}/archive`));
  const screenshot = `screenshots/ANSWERS-A3-${sha256(PNG).slice(0, 12)}.png`;
  const digested = ['README.txt', 'evidence.json', 'protocol.pdf', 'certificate.pdf', 'certificate.jws'];
  digested.push('public-key.json', 'report.html', screenshot);
  expect(Object.keys(files)).toEqual([...digested, 'SHA256SUMS']);
  expect([sha256(files['evidence.json']), files[screenshot]]).toEqual([evidenceSha256, PNG]);
  const { keys } = await (await fetch(`${portal.url}/.well-known/jwks.json`)).json();
  expect(keys).toContainEqual(JSON.parse(files['public-key.json']));

  const cwd = unpack(files);
  const readme = files['README.txt'].toString();
  const runFromReadme = (pattern) => execSync(readme.match(pattern)[0], { cwd, encoding: 'utf8', stdio: 'pipe' });
  expect(runFromReadme(/sha256sum .*/).match(/: OK$/gm)).toHaveLength(digested.length);
  expect(runFromReadme(/node -e .*/)).toContain(evidenceSha256);
  const otherKey = generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' });
  writeFileSync(join(cwd, 'public-key.json'), JSON.stringify(otherKey));
  expect(() => runFromReadme(/node -e .*/)).toThrow(/Error: The signature is wrong/);
  writeFileSync(join(cwd, 'public-key.json'), files['public-key.json']);
  writeFileSync(join(cwd, 'certificate.jws'), files['certificate.jws'].toString().replace('.', '.AAAA'));
  expect(() => runFromReadme(/node -e .*/)).toThrow(/Error: The signature is wrong/);

  const report = files['report.html'].toString();
  const { grading } = JSON.parse(files['evidence.json']);
  const articles = report.split('<article>').slice(1);
  const steps = [...grading.cases, ...grading.checks].flatMap((graded) => graded.steps);
  expect(articles).toHaveLength(steps.length);
  for (const [index, { nmvsTrxId }] of steps.entries())
    expect(articles[index]).toMatch(
      nmvsTrxId ? new RegExp(`<pre>.*Request.*<pre>.*${nmvsTrxId}`, 's') : 'cites no call',
    );
  expect(report.split('<h2')[0]).toMatch(/accepted<.*v4, v5.*ANSWERS .*Passed.*Required.*LABELS .*Optional/s);
  expect(report).toContain(PNG.toString('base64'));
  expect(report).not.toMatch(/<script|(src|href)="(?!data:|#)/);

  await reviewer.post(`/console/baselines/${run.statusId}/revoke`, { message: 'Sold changed.' });
  const revoked = filesOf(await supplier.get(`/baseline/submissions/${id}/archive`));
  for (const text of [revoked['README.txt'], revoked['report.html'], await pdfText(revoked['certificate.pdf'])])
    expect(String(text)).toContain('REVOKED on');
});

test('a flagged file is in the archive only after the warning, and never in the report', async () => {
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  const image = pngWith('flagged');
  const screenshot = (await run.addScreenshot('G110', 'T1', image)).body;
  const [{ id }] = (await run.upload(PDF, '../../evil.PDF')).body.submissions;
  const download = (query) => supplier.call('GET', `/baseline/submissions/${id}/archive`, { query });
  const labels = JSON.stringify({ 'Malware Scanning scan result': 'Malicious: Test.Marker' });
  expect(filesOf((await download()).bytes)['protocol.pdf']).toEqual(PDF);

  await portal.rows(sql`update screenshots set scan_labels = ${labels} where id = ${screenshot.id}`);
  expect((await download()).body).toMatchObject({ statusCode: 409, message: expect.stringContaining('Test.Marker') });
  await portal.rows(sql`update submissions set scan_labels = ${labels} where id = ${id}`);
  const without = filesOf((await download({ acknowledged: 'false' })).bytes);
  expect(Object.keys(without)).toEqual(['README.txt', 'evidence.json', 'report.html', 'SHA256SUMS']);
  expect(String(without['README.txt'])).toMatch(/no certificate.*protocol\.pdf \(Malicious: Test.Marker\), left out/s);
  const whole = filesOf((await download({ acknowledged: 'true' })).bytes);
  expect(whole).toMatchObject({
    'flagged/protocol.pdf': PDF,
    [`flagged/screenshots/G110-T1-${sha256(image).slice(0, 12)}.png`]: image,
  });
  expect(String(whole['report.html'])).not.toContain('<img');
});
