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
