import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { curlCommand, curlScript } from './curl-command.ts';
import { PEM_FILES } from './sample-request.ts';

const TARGET = { url: 'https://sandbox.example', ...PEM_FILES };
const XML = `<a name="It's ‘Müller’ $HOME 😀"/>`;

test('the PowerShell command pipes ASCII to curl.exe, and keeps the text inside its quotes', () => {
  const target = { ...TARGET, p12File: 'C:\\Ann’s files\\client.p12', passphrase: 'a_b' };
  const [text, command] = curlCommand('powershell', target, XML).split(' | ');
  expect(text).toBe(`'<a name="It''s &#8216;M&#252;ller&#8217; $HOME &#128512;"/>'`);
  expect(command).toContain(
    "curl.exe --cacert ca.pem --cert-type P12 --cert 'C:\\Ann’’s files\\client.p12:a_b' --ssl-revoke-best-effort",
  );
  expect(command).toContain("--data-binary '@-'");
  expect(command).not.toContain('"');
});

test('the PowerShell script has the text in a here-string, and continues its lines with backticks', () => {
  const lines = curlScript('powershell', TARGET, XML).split('\n');
  expect(lines.slice(0, 2)).toEqual(["@'", `<a name="It's &#8216;M&#252;ller&#8217; $HOME &#128512;"/>`]);
  expect(lines[2]).toMatch(/^'@ \| curl\.exe .* client\.p12:YOUR-PASSPHRASE .* `$/);
});

/** Runs the command with a stand-in for curl that prints the request. It is a program, so its arguments have a limit. */
function sentBySh(xml: string): string {
  const standIn = `curl() { if [ "\${10}" = @- ]; then cat; else env printf %s "\${10}"; fi; }`;
  return execFileSync('sh', { input: `${standIn}\n${curlCommand('sh', TARGET, xml)}`, encoding: 'utf8' });
}

test('the sh command sends every value unchanged, at any length', () => {
  for (const xml of [XML, '<a><b> </b></a>', '<a>1\n  2\r\t\u00001\u001d\\c%s</a>', `<a>${'€'.repeat(50_000)}</a>`])
    expect(sentBySh(xml)).toBe(xml);
  expect(sentBySh('<a\n    xmlns="x">\n  <b>\n    <c/>\n  </b>\n</a>\n')).toBe('<a xmlns="x"><b><c/></b></a>');
});

test('the command names its own encoding if the request declares another', () => {
  expect(curlCommand('sh', TARGET, '<?xml version="1.0" encoding="utf-16"?><a/>')).toContain('; charset=utf-8');
});
