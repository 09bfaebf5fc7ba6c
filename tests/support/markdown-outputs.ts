import { MantineProvider } from '@mantine/core';
import { createMemoryHistory, createRootRoute, createRouter, RouterContextProvider } from '@tanstack/react-router';
import { Parser } from 'htmlparser2';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { vi } from 'vitest';
import { renderMarkdown } from '../../src/server/platform/formats/markdown-pdf.ts';
import { renderMail } from '../../src/server/platform/mail/render-mail.ts';
import { Markdown } from '../../src/web/ui/Markdown.tsx';
import { pdfCharacters } from './read-pdf.ts';

// Each output is read back as its reader sees it: { text, links }. In `text`, a struck-out character is followed by
// STRUCK, list items have their numbers, and a link's address follows its words.

export const PORTAL = 'https://portal.example';
export const STRUCK = '\u0336';
export const strike = (text) => text.replaceAll(STRUCK, '').replace(/\S/gu, `$&${STRUCK}`);

const PDF_MARGIN = 44;
const PDF_WIDTH = 595.28;
const router = createRouter({ routeTree: createRootRoute(), history: createMemoryHistory() });

function readHtml(html) {
  const [parts, links, open] = [[], [], []];
  const isInside = (...names) => open.some(({ name }) => names.includes(name));
  const parser = new Parser({
    onopentag(name, { start = '1', href }) {
      if (name === 'li') parts.push(open.at(-1).name === 'ol' ? `${open.at(-1).next++}. ` : '• ');
      open.push({ name, next: Number(start), href, firstPart: parts.length });
    },
    ontext(text) {
      if (!isInside('style', 'button')) parts.push(isInside('del') ? strike(text) : text);
    },
    onclosetag() {
      const { href, firstPart } = open.pop();
      if (!href) return;
      const url = new URL(href, PORTAL).href;
      const words = parts.slice(firstPart).join('');
      links.push(url);
      if (url.endsWith(words.replaceAll(STRUCK, ''))) return;
      parts.push(words === strike(words) ? strike(` (${url})`) : ` (${url})`);
    },
  });
  parser.end(html);
  return { text: parts.join(''), links };
}

export function readPage(markdown) {
  vi.stubGlobal('location', new URL(PORTAL));
  try {
    const page = createElement(RouterContextProvider, { router }, createElement(Markdown, null, markdown));
    const html = renderToStaticMarkup(createElement(MantineProvider, { withCssVariables: false }, page));
    // Only the page gives a title to code without a language.
    return readHtml(html.replaceAll('>Code<', '><'));
  } finally {
    vi.unstubAllGlobals();
  }
}

export function readMail(markdown) {
  const { html, text } = renderMail({ to: 'reader@example.org', subject: 'Title', blocks: [{ markdown }] }, PORTAL);
  const body = text.slice(0, text.lastIndexOf('\n-- \n'));
  return {
    html: readHtml(html.slice(html.indexOf('</h1>') + '</h1>'.length, html.lastIndexOf('<p '))),
    text: { text: body.replace(/\[struck out: ([^\]]*)\]/g, (_, words) => strike(words)) },
  };
}

/** Text in the margins counts as lost. */
export async function readPdf(markdown) {
  const bytes = await renderMarkdown('Title', markdown, PORTAL);
  const text = (await pdfCharacters(bytes))
    .filter(({ baseline, right }) => baseline > PDF_MARGIN && right < PDF_WIDTH - PDF_MARGIN + 3)
    .map(({ character, struck }) => (struck ? strike(character) : character))
    .join('');
  const links = [...bytes.toString('latin1').matchAll(/^\/URI \((.*)\)$/gm)].map(([, url]) =>
    url.replace(/\\(.)/g, '$1'),
  );
  return { text: text.replace(/^Title\s*NMVS Supplier Portal/, ''), links };
}

export async function readOutputs(markdown) {
  const { html, text } = readMail(markdown);
  return { page: readPage(markdown), 'HTML mail': html, 'text mail': text, PDF: await readPdf(markdown) };
}
