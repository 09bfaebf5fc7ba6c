// Plays the steps of a baseline or practice run against the sandbox, as your own software would.
//
//   node examples/play-plan.mjs PLAN.json [SETTINGS.json]
//
// SETTINGS.json (by default the demo's data/demo.json) holds
// { "sandbox": { "url", "clientLoginId", "userId", "password", "caFile", "certFile", "keyFile" } }.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const [planFile, settingsFile = `${process.env.DATA_DIR ?? 'data'}/demo.json`] = process.argv.slice(2);
const readJson = (file) => JSON.parse(new TextDecoder().decode(readFileSync(file)));
const plan = planFile && readJson(planFile);
if (!plan?.steps) {
  console.error(
    'Usage: node examples/play-plan.mjs PLAN.json [SETTINGS.json], with the JSON download of a baseline test pack.',
  );
  process.exit(2);
}
const { sandbox } = readJson(settingsFile);
const [ca, cert, key] = [sandbox.caFile, sandbox.certFile, sandbox.keyFile].map((file) => readFileSync(file));
const agent = new Agent({ ca, cert, key });

// Serial numbers may hold &, < and ". Escape every value, exactly once.
const escaped = (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const element = (name, content) => `<t:${name}>${content}</t:${name}>`;
// A ClientTrxId has at most 32 characters, so the UUID loses its hyphens.
const transaction = () =>
  element('Transaction', element('ClientTrxId', randomUUID().replaceAll('-', '')) + element('Language', 'eng'));
const serial = (pack) => `<t:Pack t:sn="${escaped(pack.serialNumber)}"/>`;

function product(pack) {
  const batch = element('Batch', element('Id', escaped(pack.batchId)) + element('ExpDate', pack.expiryDate));
  return element('Product', `<t:ProductCode t:scheme="${pack.scheme}">${pack.productCode}</t:ProductCode>${batch}`);
}

function mixedItem(pack) {
  const name = pack.operation.endsWith('1') ? 'ItemUndo' : 'Item';
  return element(
    'TrxItem',
    `<t:${name} t:reqType="${pack.operation}">${product(pack)}${serial(pack)}${transaction()}</t:${name}>`,
  );
}

const isMixed = (operation) => operation === 'G195' || operation === 'G196';
const isBulk = (operation) => /[578]$/.test(operation);

function pathOf(operation) {
  if (isMixed(operation)) return '/WS_MIXED_BULK_TRANSACTIONS_V1/MixedBulkServiceV50';
  return isBulk(operation)
    ? '/WS_BULK_TRANSACTIONS_V1/BulkServiceV50'
    : '/WS_SINGLE_TRANSACTIONS_V1/SinglePackServiceV50';
}

function bodyOf({ operation, packs }) {
  if (isMixed(operation)) return element('TrxList', packs.map(mixedItem).join(''));
  return product(packs[0]) + (isBulk(operation) ? element('Packs', packs.map(serial).join('')) : serial(packs[0]));
}

async function call(operation, body) {
  const auth = element(
    'Auth',
    element('ClientLoginId', sandbox.clientLoginId) +
      element('UserId', sandbox.userId) +
      element('Password', escaped(sandbox.password)),
  );
  const software = `<t:UserSoftware t:name="${escaped(plan.testCaseName)}" t:supplier="Example" t:version="${escaped(plan.productVersion.slice(0, 10))}"/>`;
  const envelope = `<s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope" xmlns:m="urn:wsdltypes.nmvs.eu:v5.0" xmlns:t="urn:types.nmvs.eu:v5.0">
<s:Body><m:${operation}Request>${element('Header', auth + software + transaction())}${element('Body', body)}</m:${operation}Request></s:Body></s:Envelope>`;
  const options = { method: 'POST', agent, headers: { 'content-type': 'application/soap+xml; charset=utf-8' } };
  const response = await new Promise((resolve, reject) =>
    request(sandbox.url + pathOf(operation), options, resolve)
      .on('error', reject)
      .end(envelope),
  );
  const xml = await text(response);
  // The last return code is the call's own; any before it are those of a bulk's packs.
  const code = [...xml.matchAll(/ns1:code="(\w+)"/g)].at(-1)?.[1];
  // Going on after a refused login would lock the user.
  if (!code || /_(AU|PKI)_/.test(code)) throw new Error(`${operation} was refused: ${code ?? xml}`);
  return { code, ticket: xml.match(/<ns1:NMVSTrxId>([^<]+)/)[1] };
}

/** An acknowledgement says only that a bulk was received. Its result is ready a little later. */
async function fetchResult(operation, ticket) {
  for (let wait = 50; ; wait *= 2) {
    await sleep(wait);
    const answer = await call(operation, element('RefNMVSTrxId', ticket));
    if (answer.code !== 'NMVS_FE_TX_02' || wait > 30_000) return answer;
  }
}

const tickets = new Map();
for (const step of plan.steps) {
  const { testCase, operation, resultOf } = step;
  const { code, ticket } = resultOf
    ? await fetchResult(operation, tickets.get(`${testCase} ${resultOf}`))
    : await call(operation, bodyOf(step));
  tickets.set(`${testCase} ${step.step}`, ticket);
  console.log(`${testCase} ${step.step}  ${operation}  ${code}`);
}
