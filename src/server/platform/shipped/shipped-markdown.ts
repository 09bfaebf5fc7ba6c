import { readdirSync, readFileSync } from 'node:fs';
import { shippedPath } from './shipped-files.ts';

export function readShipped(path: string): string {
  return readFileSync(shippedPath(path), 'utf8').replaceAll('\r\n', '\n');
}

export function readShippedFolder(folder: string): string[] {
  return readdirSync(shippedPath(folder))
    .sort()
    .map((name) => readShipped(`${folder}/${name}`));
}

/** A page starts with `# Its title`. */
export function splitTitle(page: string): { title: string; markdown: string } {
  const [, title = '', markdown = ''] = /^# (.+)\n+([\s\S]*)$/.exec(page) ?? [];
  return { title, markdown };
}

/** Each item starts with `## Its title {#its-guid}`. The guid never changes. */
export function splitItems(markdown: string): { guid: string; title: string; content: string }[] {
  return [...markdown.matchAll(/^## (.+) \{#(.+)\}\n([\s\S]*?)(?=^## |(?![\s\S]))/gm)].map(
    ([, title = '', guid = '', content = '']) => ({ guid, title, content: content.trim() }),
  );
}
