import { zipSync } from 'fflate';
import { screenshotForm } from './screenshots.ts';
import { serviceOf } from './soap-client.ts';

export const PDF = Buffer.from('%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n');
const zipOf = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), { level: 0 }),
  );
export const ODT = zipOf({ mimetype: 'application/vnd.oasis.opendocument.text', 'content.xml': '<x/>' });
export const DOCX = zipOf({
  '[Content_Types].xml':
    '<Types><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
  'word/document.xml': '<x/>',
});
export const ZIP = zipOf({ 'a.txt': 'a' });

let versions = 0;

/** Starts a baseline, or with `practice` a practice run, and downloads its plan. `sender` has options of `soap.send`. */
export async function startBaseline(supplier, changes = {}, sender = {}) {
  const form = {
    testCaseName: 'Baseline',
    productName: 'Till',
    productVersion: `1.${++versions}`,
    endCustomers: ['PHARMACY'],
    ...changes,
  };
  const { id } = await supplier.post('/baseline/package/create', form);
  const download = () => supplier.get(`/baseline/package/download/${id}`, undefined, { format: 'json' });
  const { steps } = await download();
  const statusId = (await supplier.get('/baseline/status/4user')).find(
    (item) => item.baselineTestPackage.id === id,
  )?.id;
  const tickets = new Map();

  async function send(step, { operation = step.operation, packs = step.packs, version = sender.version } = {}) {
    const options = { softwareVersion: form.productVersion, ...sender, version };
    if (step.resultOf) {
      const ticket = tickets.get(step.testCase + step.resultOf) ?? 'no-ticket';
      return ticket !== 'no-ticket' && operation === step.operation
        ? supplier.soap.result(operation, ticket, options)
        : supplier.soap.send(operation, ticket, options);
    }
    const answer = await supplier.soap.send(operation, /[57]$/.test(operation) ? packs : packs[0], options);
    if (serviceOf(operation) === serviceOf(step.operation)) tickets.set(step.testCase + step.step, answer.trxId);
    return answer;
  }

  const grading = async () => (await supplier.get('/baseline/package/grading', { packageId: id })).grading;
  return {
    id,
    statusId,
    steps,
    form,
    send,
    grading,
    download,
    step: (testCase, name) => steps.find((step) => step.testCase === testCase && step.step === name),
    gradeOf: async (step) =>
      (await grading()).cases
        .find(({ testCase }) => testCase === step.testCase)
        .steps.find((graded) => graded.step === step.step),
    status: () => supplier.get('/baseline/status/one', { id: statusId }),
    async play(wanted = steps) {
      for (const step of wanted) await send(step);
    },
    upload(content = PDF, name = 'protocol.pdf', answers = undefined) {
      const body = new FormData();
      body.append('file', new Blob([content]), name);
      body.append('statusId', statusId);
      if (answers) body.append('answers', JSON.stringify(answers));
      return supplier.call('POST', '/baseline/status/upload', { body });
    },
    addScreenshot: (...form) =>
      supplier.call('POST', `/baseline/package/${id}/screenshots`, { body: screenshotForm(...form) }),
    /** The pre-filled protocol, with the two values that a person must type. */
    async protocol() {
      const { protocol } = await supplier.get('/baseline/protocol/draft', { id: statusId });
      protocol.testInfo.plannedMarketIntroduction = 'March 2027';
      protocol.contact.role = 'Test lead';
      return { ...protocol, statusId };
    },
  };
}
