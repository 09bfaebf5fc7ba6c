import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { lexer } from 'marked';

/** Returns each code block. If the next paragraph begins "The answer holds", its code spans are the promised results. */
export function examplesIn(markdown) {
  const tokens = lexer(markdown).filter(({ type }) => type !== 'space');
  return tokens.flatMap(({ type, lang, text }, index) => {
    if (type !== 'code') return [];
    const next = tokens.slice(index).find((token) => token.type !== 'code');
    const promised = next?.text?.startsWith('The answer holds')
      ? next.tokens.filter((token) => token.type === 'codespan').map((token) => token.text)
      : [];
    return [{ lang, text, promised }];
  });
}

export async function runIn(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env: { PATH: process.env.PATH } })).stdout;
}
