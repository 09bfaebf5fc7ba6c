import escapeHtml from 'escape-html';
import { parseMarkdown } from '../../../domain/markdown/parse.ts';
import type { Block } from './blocks.ts';
import { STYLES, withBreaks } from './html-styles.ts';
import type { Mail } from './mail.ts';
import { markdownAsHtml } from './markdown-as-html.ts';
import { markdownAsText } from './markdown-as-text.ts';

const SENDER = 'NMVS Supplier Portal';
const FONT = "font-family:Inter,'Segoe UI',Helvetica,Arial,sans-serif";

function blockAsText(block: Block, portalUrl: string): string {
  if (typeof block === 'string') return block;
  if ('markdown' in block) return markdownAsText(parseMarkdown(block.markdown, portalUrl));
  if ('facts' in block) return block.facts.map(([label, value]) => `${label}: ${value}`).join('\n');
  if ('quote' in block) return block.quote.replace(/^/gm, '> ');
  return `${'link' in block ? block.link : block.button}:\n${block.url}`;
}

function blockAsHtml(block: Block, portalUrl: string): string {
  if (typeof block === 'string') return `<p style="${STYLES.margin}">${withBreaks(block)}</p>`;
  if ('markdown' in block) return markdownAsHtml(parseMarkdown(block.markdown, portalUrl));
  if ('facts' in block) {
    const lines = block.facts.map(
      ([label, value]) =>
        `<div><span style="color:#57534e">${escapeHtml(label)}:</span> <b style="${STYLES.code}">${escapeHtml(value)}</b></div>`,
    );
    return `<div style="${STYLES.margin};${STYLES.box}">${lines.join('\n')}</div>`;
  }
  if ('quote' in block) {
    return `<blockquote style="${STYLES.margin};${STYLES.quote}">${withBreaks(block.quote)}</blockquote>`;
  }
  if ('link' in block)
    return `<p style="${STYLES.margin}"><a href="${escapeHtml(block.url)}" style="${STYLES.link}">${escapeHtml(block.link)}</a></p>`;
  const style =
    'display:inline-block;padding:10px 18px;background:#0b6b6b;color:#fff;border-radius:6px;font-weight:600;text-decoration:none';
  return `<p style="${STYLES.margin}"><a href="${escapeHtml(block.url)}" style="${style}">${escapeHtml(block.button)}</a></p>`;
}

export function renderMail(
  { subject, blocks }: Mail,
  portalUrl: string,
): { subject: string; text: string; html: string } {
  const html = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escapeHtml(subject)}</title></head>
<body style="margin:0;padding:20px 12px;background:#f5f4f1;color:#1c1917;${FONT};font-size:15px;line-height:1.55;overflow-wrap:anywhere">
<div style="max-width:560px;margin:0 auto">
<div style="padding:14px 24px;background:#0a3d3f;color:#fff;font-weight:600;border-radius:8px 8px 0 0">${SENDER}</div>
<div style="padding:24px 24px 8px;background:#fff;border-radius:0 0 8px 8px">
<h1 style="${STYLES.margin};font-size:20px;line-height:1.3">${escapeHtml(subject)}</h1>
${blocks.map((block) => blockAsHtml(block, portalUrl)).join('\n')}
</div>
<p style="padding:0 24px;color:#57534e;font-size:13px">Sent by the portal at ${escapeHtml(portalUrl)}</p>
</div></body></html>`;
  const text = `${blocks.map((block) => blockAsText(block, portalUrl)).join('\n\n')}\n\n-- \n${SENDER}\n`;
  return { subject: subject.replace(/\s+/g, ' '), text, html };
}
