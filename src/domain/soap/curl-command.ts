import { servicePath } from '../operations.ts';
import { addressOf } from './address-of.ts';
import type { CurlTarget } from './sample-request.ts';

export const SHELLS = ['sh', 'powershell'] as const;
export type Shell = (typeof SHELLS)[number];

export const P12_FILE = 'client.p12';
export const PASSPHRASE_PLACEHOLDER = 'YOUR-PASSPHRASE';

type Target = CurlTarget & { p12File?: string; passphrase?: string | undefined };

const PLAIN_WORD = /^[\w./:-]+$/;

const OTHER_ENCODING = /^<\?xml[^>]*encoding\s*=\s*["'](?!utf-8)/i;

/** Linux allows 128 KB for one argument, and a character takes up to three bytes. */
const LONGEST_ARGUMENT = 40_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal or a shell would drop or change these
const CONTROL_CHARACTER = /[\u0000-\u001f\u007f]/g;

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
  // The command sends UTF-8, whatever the declaration of a logged request says.
  const charset = OTHER_ENCODING.test(xml) ? '; charset=utf-8' : '';
  return [
    ['--cacert', target.caFile, ...certificateOptions(shell, target)],
    ['-H', `Content-Type: application/soap+xml${charset}`, dataOption, data ?? '@-'],
    [target.url + servicePath(service, version)],
  ].map((words) => words.map((word) => (PLAIN_WORD.test(word) ? word : QUOTE[shell](word))).join(' '));
}

/** PowerShell 5.1 drops the double quotes of an argument, so XML goes through a pipe. That pipe carries only ASCII. */
function toAsciiXml(xml: string): string {
  return xml.replace(/\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
}

/** White space that is the whole text of an element is a value, so it stays. */
function withoutIndentation(xml: string): string {
  return xml
    .replace(/>\s+<(?!\/)/g, '><')
    .replace(/(<\/[^<>]*>|\/>)\s+(?=<\/|$)/g, '$1')
    .replace(/\r?\n[ \t]+(?=xmlns)/g, ' ');
}

function escapeForPrintf(text: string): string {
  return text
    .replaceAll('\\', '\\\\')
    .replace(CONTROL_CHARACTER, (character) => `\\0${character.charCodeAt(0).toString(8).padStart(3, '0')}`);
}

/** The command on one line, for copying. In PowerShell 5.1, `curl` without `.exe` is another program. */
export function curlCommand(shell: Shell, target: Target, xml: string): string {
  const line = withoutIndentation(xml);
  const options = (data?: string): string => optionLines(shell, target, xml, data).join(' ');
  if (shell === 'powershell') return `${QUOTE[shell](toAsciiXml(line))} | curl.exe ${options()}`;
  // printf is a part of the shell, so its argument can have any length.
  return line.length > LONGEST_ARGUMENT || line.match(CONTROL_CHARACTER)
    ? `printf %b ${QUOTE[shell](escapeForPrintf(line))} | curl ${options()}`
    : `curl ${options(line)}`;
}

/** The command on several short lines, for reading and editing. */
export function curlScript(shell: Shell, target: Target, xml: string): string {
  const lines = optionLines(shell, target, xml);
  return shell === 'sh'
    ? `curl ${lines.join(' \\\n  ')} <<'XML'\n${xml}\nXML`
    : `@'\n${toAsciiXml(xml)}\n'@ | curl.exe ${lines.join(' `\n  ')}`;
}
