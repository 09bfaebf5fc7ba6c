import { servicePath } from '../operations.ts';
import { addressOf } from './address-of.ts';
import type { CurlTarget } from './sample-request.ts';

export const SHELLS = ['sh', 'powershell'] as const;
export type Shell = (typeof SHELLS)[number];

export const P12_FILE = 'client.p12';
export const PASSPHRASE_PLACEHOLDER = 'YOUR-PASSPHRASE';

type Target = CurlTarget & { p12File?: string; passphrase?: string | undefined };

const PLAIN_WORD = /^[\w./:-]+$/;

const QUOTE: Record<Shell, (text: string) => string> = {
  sh: (text) => `'${text.replaceAll("'", `'\\''`)}'`,
  // PowerShell also ends a string at a typographic single quote.
  powershell: (text) => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`,
};

/** The curl of Windows reads no PEM key, and without the last option it refuses an authority with no revocation list. */
function certificateOptions(shell: Shell, target: Target): string[] {
  const { certFile, keyFile, p12File = P12_FILE, passphrase = PASSPHRASE_PLACEHOLDER } = target;
  return shell === 'sh'
    ? ['--cert', certFile, '--key', keyFile]
    : ['--cert-type', 'P12', '--cert', `${p12File}:${passphrase}`, '--ssl-revoke-best-effort'];
}

/** Without `data`, curl reads the request from its input. */
function optionLines(shell: Shell, target: Target, xml: string, data?: string): string[] {
  const { service, version } = addressOf(xml);
  // --data-binary would take a logged text that starts with @ for the name of a file.
  const dataOption = data?.startsWith('@') ? '--data-raw' : '--data-binary';
  return [
    ['--cacert', target.caFile, ...certificateOptions(shell, target)],
    ['-H', 'Content-Type: application/soap+xml', dataOption, data ?? '@-'],
    [target.url + servicePath(service, version)],
  ].map((words) => words.map((word) => (PLAIN_WORD.test(word) ? word : QUOTE[shell](word))).join(' '));
}

/** PowerShell 5.1 drops the double quotes of an argument, so XML goes through a pipe. That pipe carries only ASCII. */
function toAsciiXml(xml: string): string {
  return xml.replace(/\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
}

/** The command on one line, for copying. In PowerShell 5.1, `curl` without `.exe` is another program. */
export function curlCommand(shell: Shell, target: Target, xml: string): string {
  const line = xml.replace(/>\s+</g, '><').replace(/\n +/g, ' ');
  return shell === 'sh'
    ? `curl ${optionLines(shell, target, xml, line).join(' ')}`
    : `${QUOTE[shell](toAsciiXml(line))} | curl.exe ${optionLines(shell, target, xml).join(' ')}`;
}

/** The command on several short lines, for reading and editing. */
export function curlScript(shell: Shell, target: Target, xml: string): string {
  const lines = optionLines(shell, target, xml);
  return shell === 'sh'
    ? `curl ${lines.join(' \\\n  ')} <<'XML'\n${xml}\nXML`
    : `@'\n${toAsciiXml(xml)}\n'@ | curl.exe ${lines.join(' `\n  ')}`;
}
