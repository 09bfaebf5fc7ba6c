/** Every string but `markdown` is plain text, and stays text in the HTML part. */
export type Block =
  | string
  | { markdown: string }
  | { facts: [label: string, value: string][] }
  | { quote: string }
  | { button: string; url: string }
  | { link: string; url: string };
