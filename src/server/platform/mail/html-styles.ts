import escapeHtml from 'escape-html';

/** Mail programs drop style sheets, so each element carries its own style. */
export const STYLES = {
  margin: 'margin:0 0 16px',
  link: 'color:#0b6b6b',
  code: 'font-family:Consolas,Menlo,monospace',
  box: 'padding:12px 16px;background:#f5f4f1;border-radius:6px',
  quote: 'padding:4px 0 4px 16px;border-left:3px solid #0b6b6b',
};

export const withBreaks = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');
