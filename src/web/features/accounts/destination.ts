/** Where to go after signing in: a path on this site, with its query, and never a sign-in page. */
export function safeDestination(wanted: string | undefined, fallback: string, origin: string): string {
  if (!wanted?.startsWith('/') || !URL.canParse(wanted, origin)) return fallback;
  const url = new URL(wanted, origin);
  const isUsable = url.origin === origin && !url.pathname.startsWith('//') && !/\/login\/?$/.test(url.pathname);
  return isUsable ? url.pathname + url.search + url.hash : fallback;
}
