import { existsSync, readFileSync } from 'node:fs';
// Node's own reader drops the setting that follows a line of spaces or an indented comment.
import { parse } from 'dotenv';
import { decodeBuffer } from 'encoding-sniffer';
import { StartupError } from '../startup-error.ts';

export type Environment = Record<string, string | undefined>;

/** The settings whose values can contain a #. */
const FREE_TEXT =
  /^((NEW_)?SECRET_KEY|(DATABASE|SMTP|DOCUMENT_SERVICE)_URL|DATA_DIR|MAIL_FROM|SANDBOX_TLS_(CERT|KEY))$/;

/** Outside quotes, a # starts a comment, even in the middle of a key or a password, where that is never intended. */
function assertNoValueIsTruncated(text: string, values: Environment): void {
  const complete = parse(text.replace(/(?<=\S)#/g, '\0'));
  const name = Object.keys(values).find(
    (each) => FREE_TEXT.test(each) && complete[each]?.startsWith(`${values[each]}\0`),
  );
  if (!name) return;
  const start = `${name} in .env has a # outside quotes, so the rest of the value is read as a comment`;
  throw new StartupError(
    name === 'SECRET_KEY'
      ? `${start}: if data was already stored with the shortened key, delete the # and everything after it to keep that key; otherwise put the whole key in single quotes.`
      : `${start}: put the whole value in single quotes, or put a space before the # if it starts a comment.`,
  );
}

/** Reads `.env` in the working folder. The process's own variables override the values in that file. */
export function readEnvironment(file = '.env'): Environment {
  const text = existsSync(file) ? decodeBuffer(readFileSync(file), { defaultEncoding: 'utf-8' }) : '';
  const values = Object.fromEntries(Object.entries(parse(text)).filter(([name]) => process.env[name] === undefined));
  assertNoValueIsTruncated(text, values);
  return { ...values, ...process.env };
}
