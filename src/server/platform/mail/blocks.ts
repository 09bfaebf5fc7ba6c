/** Every string is plain text, and stays text in the HTML part. */
export type Block =
  | string
  | { facts: [label: string, value: string][] }
  | { quote: string }
  | { button: string; url: string }
  | { link: string; url: string };
