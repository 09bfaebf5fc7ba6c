/** A multipart form. `content` becomes its file. */
export function formOf(fields, content = undefined, name = 'file') {
  const form = new FormData();
  for (const [field, values] of Object.entries(fields)) for (const value of [values].flat()) form.append(field, value);
  if (content) form.append('file', new Blob([content]), name);
  return form;
}
