import escapeHtml from 'escape-html';

export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function toMarkup(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(toMarkup).join('');
  return content || content === 0 ? escapeHtml(String(content)) : '';
}

/** A template in which every value stays text, unless it is itself the result of this function. */
export function html(markup: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(markup.map((part, index) => part + toMarkup(values[index])).join(''));
}
