/** An image of one pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** Readers ignore what follows the end of a PNG, so this is the same picture with another digest. */
export const pngWith = (ending) => Buffer.concat([PNG, Buffer.from(ending)]);

export function screenshotForm(testCase, step, content = PNG, name = 'screen.png') {
  const form = new FormData();
  form.append('testCase', testCase);
  form.append('step', step);
  form.append('file', new Blob([content]), name);
  return form;
}
