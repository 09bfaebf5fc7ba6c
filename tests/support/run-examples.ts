import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { lexer } from 'marked';

/**
 * Returns each code block. If the next paragraph begins "The answer holds", its code spans are the promised results.
 * If the paragraph before it says "Save this code as", `file` is that name.
 */
export function examplesIn(markdown) {
  const tokens = lexer(markdown).filter(({ type }) => type !== 'space');
  return tokens.flatMap(({ type, lang, text }, index) => {
    if (type !== 'code') return [];
    const next = tokens.slice(index).find((token) => token.type !== 'code');
    const promised = next?.text?.startsWith('The answer holds')
      ? next.tokens.filter((token) => token.type === 'codespan').map((token) => token.text)
      : [];
    const file = tokens[index - 1]?.text?.match(/Save this code as `(.+?)`/)?.[1];
    return [{ lang, text, promised, file }];
  });
}

/** The folder is also the program's home, so that it neither reads nor writes the real user's keys and trust stores. */
export async function runIn(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env: { PATH: process.env.PATH, HOME: cwd } })).stdout;
}
