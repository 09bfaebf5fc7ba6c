import escapeHtml from 'escape-html';
import type { Block } from './blocks.ts';
import type { Mail } from './mail.ts';

const SENDER = 'NMVS Supplier Portal';
const FONT = "font-family:Inter,'Segoe UI',Helvetica,Arial,sans-serif";

function blockAsText(block: Block): string {
  if (typeof block === 'string') return block;
  if ('facts' in block) return block.facts.map(([label, value]) => `${label}: ${value}`).join('\n');
  if ('quote' in block) return block.quote.replace(/^/gm, '> ');
  return `${'link' in block ? block.link : block.button}:\n${block.url}`;
}

const withBreaks = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');

function blockAsHtml(block: Block): string {
  if (typeof block === 'string') return `<p style="margin:0 0 16px">${withBreaks(block)}</p>`;
  if ('facts' in block) {
    const lines = block.facts.map(
      ([label, value]) =>
        `<div><span style="color:#57534e">${escapeHtml(label)}:</span> <b style="font-family:Consolas,Menlo,monospace">${escapeHtml(value)}</b></div>`,
    );
    return `<div style="margin:0 0 16px;padding:12px 16px;background:#f5f4f1;border-radius:6px">${lines.join('\n')}</div>`;
  }
  if ('quote' in block) {
    return `<blockquote style="margin:0 0 16px;padding:4px 16px;border-left:3px solid #0b6b6b">${withBreaks(block.quote)}</blockquote>`;
  }
  if ('link' in block)
    return `<p style="margin:0 0 16px"><a href="${escapeHtml(block.url)}" style="color:#0b6b6b">${escapeHtml(block.link)}</a></p>`;
  const style =
    'display:inline-block;padding:10px 18px;background:#0b6b6b;color:#fff;border-radius:6px;font-weight:600;text-decoration:none';
  return `<p style="margin:0 0 16px"><a href="${escapeHtml(block.url)}" style="${style}">${escapeHtml(block.button)}</a></p>`;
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
<h1 style="margin:0 0 16px;font-size:20px;line-height:1.3">${escapeHtml(subject)}</h1>
${blocks.map(blockAsHtml).join('\n')}
</div>
<p style="padding:0 24px;color:#57534e;font-size:13px">Sent by the portal at ${escapeHtml(portalUrl)}</p>
</div></body></html>`;
  const text = `${blocks.map(blockAsText).join('\n\n')}\n\n-- \n${SENDER}\n`;
  return { subject: subject.replace(/\s+/g, ' '), text, html };
}
