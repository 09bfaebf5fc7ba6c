/** Without a name, the browser takes the one that the server gives. */
export function saveLink(href: string, name = ''): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  saveLink(href, name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
