// A sandbox client written from the interface's description. It shares no code with the server.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSecureContext } from 'node:tls';

const FOLDERS = {
  SinglePack: 'SINGLE_TRANSACTIONS',
  Bulk: 'BULK_TRANSACTIONS',
  MixedBulk: 'MIXED_BULK_TRANSACTIONS',
  Support: 'SUPPORT',
  MasterData: 'MASTER_DATA',
  Pki: 'PKI',
};
const MANUAL = ['G112', 'G122', 'G123', 'G132', 'G142', 'G143', 'G152', 'G153', 'G172', 'G173', 'G182'];

export const pathOf = (service, version = 'v5') =>
  `/WS_${FOLDERS[service]}_V1/${service}Service${version.toUpperCase()}0`;
export const newTrxId = () => randomUUID().replaceAll('-', '');
const xmlText = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const tag = (name, content) => (content === undefined ? '' : `<t:${name}>${content}</t:${name}>`);

export function serviceOf(code) {
  if (code === 'G101') return 'MasterData';
  if (code === 'G615') return 'Pki';
  if (/^G19/.test(code)) return 'MixedBulk';
  if (/^G4/.test(code)) return 'Support';
  return /[578]$/.test(code) ? 'Bulk' : 'SinglePack';
}

export function envelope(root, content, version = 'v5') {
  const prefixes = `xmlns:s="http://www.w3.org/2003/05/soap-envelope" xmlns:m="urn:wsdltypes.nmvs.eu:${version}.0" xmlns:t="urn:types.nmvs.eu:${version}.0"`;
  return `<s:Envelope ${prefixes}><s:Body><m:${root}>${content}</m:${root}></s:Body></s:Envelope>`;
}

const productCodeXml = (pack) => `<t:ProductCode t:scheme="${pack.scheme}">${pack.productCode}</t:ProductCode>`;

function productXml(pack, code) {
  const batch = MANUAL.includes(code)
    ? ''
    : tag('Batch', tag('Id', xmlText(pack.batchId)) + tag('ExpDate', pack.expiryDate));
  return tag('Product', productCodeXml(pack) + tag('NHRN', pack.nhrn ?? undefined) + batch);
}
const packXml = (pack) => `<t:Pack t:sn="${xmlText(pack.serialNumber)}"/>`;

function itemXml({ operation, clientTrxId = newTrxId(), ref, as, ...pack }) {
  const name = as ?? `Item${MANUAL.includes(operation) ? 'Man' : ''}${/[13]$/.test(operation) ? 'Undo' : ''}`;
  const transaction = tag(
    'Transaction',
    tag('ClientTrxId', clientTrxId) + tag('Language', 'eng') + tag('RefClientTrxId', ref),
  );
  return tag(
    'TrxItem',
    `<t:${name} t:reqType="${operation}">${productXml(pack, operation)}${packXml(pack)}${transaction}</t:${name}>`,
  );
}

/** `subject` is a pack, a list of packs, a ticket, a TAN, a pair of passwords or a version of the terms, as the operation needs. */
function bodyXml(code, subject, ref) {
  if (code === 'G482') return undefined;
  if (code === 'G615') return tag('Tan', subject);
  if (code === 'G101') return tag('ProductCodeList', subject.map(productCodeXml).join(''));
  if (code === 'G483') return tag('Version', subject);
  if (code === 'G445') return tag('Password', xmlText(subject[0])) + tag('NewPassword', xmlText(subject[1]));
  if (code === 'G188' || code === 'G196') return tag('RefNMVSTrxId', subject);
  if (code === 'G195') return tag('TrxList', subject.map(itemXml).join(''));
  const packs = Array.isArray(subject)
    ? productXml(subject[0], code) + tag('Packs', subject.map(packXml).join(''))
    : productXml(subject, code) + packXml(subject);
  return packs + tag('RefClientTrxId', ref);
}

/** Reads an answer by its literal prefixes, as real clients do. */
function readAnswer(status, xml) {
  const find = (pattern, text = xml) => text.match(pattern)?.[1];
  const codeIn = (text) => find(/ns1:code="NMVS_(\w+)"/, text);
  const packs = [...xml.matchAll(/<ns1:Pack ns1:sn="([^"]*)" ns1:state="(\w+)"(?:\/>|>(.*?)<\/ns1:Pack>)/g)].map(
    ([, sn, state, inner = '']) => ({
      sn,
      state,
      reason: find(/<ns1:Reason>(\w+)/, inner),
      code: codeIn(inner),
      alert: inner.includes('alertId'),
    }),
  );
  const last = xml.slice(xml.lastIndexOf('<ns1:ReturnCode'));
  return {
    status,
    xml,
    packs,
    code: codeIn(last) ?? find(/<soap:Text[^>]*>NMVS_(\w+):/),
    alert: last.includes('alertId'),
    state: packs[0]?.state,
    reason: packs[0]?.reason,
    trxId: find(/<ns1:NMVSTrxId>(\w+)/),
    notifications: [...xml.matchAll(/notificationCode="NMVS_NOTIFY_(\w+)"/g)].map(([, code]) => code),
    detail: find(/<Explanation[^>]*>(.*)<\/Explanation>/s)
      ?.replaceAll('&quot;', '"')
      .replaceAll('&lt;', '<')
      .replaceAll('&amp;', '&'),
  };
}

export function soapClient(settings) {
  const { url, cert, key, ca, maxSockets } = settings;
  const agent = new Agent({ secureContext: createSecureContext({ cert, key, ca }), keepAlive: true, maxSockets });

  /** `body` may be a function that writes the request itself. */
  function post(path, body, { headers, method = 'POST', ...options } = {}) {
    return new Promise((resolve, reject) => {
      const outgoing = request(
        url + path,
        { method, agent, headers: { 'content-type': 'application/soap+xml', ...headers }, ...options },
        (response) =>
          buffer(response).then(
            (bytes) => resolve({ ...readAnswer(response.statusCode, bytes.toString()), headers: response.headers }),
            reject,
          ),
      );
      outgoing.on('error', reject);
      if (typeof body === 'function') body(outgoing);
      else outgoing.end(body);
    });
  }

  function xml(code, subject, options = {}) {
    const {
      version,
      ref,
      subUserId,
      clientTrxId = newTrxId(),
      clientLoginId = 'SWS',
      software = 'Till',
      softwareVersion = '1.0',
    } = options;
    const { userId, password } = { ...settings, ...options };
    const auth = tag(
      'Auth',
      tag('ClientLoginId', clientLoginId) +
        tag('UserId', userId) +
        tag('Password', xmlText(password)) +
        tag('SubUserId', subUserId && xmlText(subUserId)),
    );
    const about = `<t:UserSoftware t:name="${xmlText(software)}" t:supplier="Sample" t:version="${softwareVersion}"/>`;
    const header = tag(
      'Header',
      auth + about + tag('Transaction', tag('ClientTrxId', clientTrxId) + tag('Language', 'eng')),
    );
    return envelope(`${code}Request`, header + tag('Body', bodyXml(code, subject, ref)), version);
  }

  const send = (code, subject, options = {}) =>
    post(pathOf(serviceOf(code), options.version), xml(code, subject, options));

  async function result(code, ticket, options) {
    for (let attempt = 0; attempt < 2000; attempt += 1) {
      const answer = await send(code, ticket, options);
      if (answer.code !== 'FE_TX_02') return answer;
      await sleep(Math.min(10 + attempt * 10, 300));
    }
    throw new Error('The result never came.');
  }

  return {
    settings,
    post,
    xml,
    send,
    result,
    ping: (service = 'SinglePack', version = 'v5') =>
      post(pathOf(service, version), envelope(`${service}PingRequest`, tag('Input', 'héllo &amp; bye'), version)),
    /** Submits a bulk and returns its result, or its refusal. */
    async bulk(code, packs, options) {
      const acknowledgement = await send(code, packs, options);
      return acknowledgement.code === 'SUCCESS'
        ? result(code === 'G195' ? 'G196' : 'G188', acknowledgement.trxId, options)
        : acknowledgement;
    },
    /** Sends many calls over a few connections, because each new connection costs a TLS handshake. */
    async sendEach(code, subjects, options) {
      const client = soapClient({ ...settings, maxSockets: 10 });
      return Promise.all(subjects.map((subject) => client.send(code, subject, options)));
    },
    with: (changes) => soapClient({ ...settings, ...changes }),
  };
}

export function demoSoapClient({ sandbox }) {
  return soapClient({
    ...sandbox,
    cert: readFileSync(sandbox.certFile),
    key: readFileSync(sandbox.keyFile),
    ca: readFileSync(sandbox.caFile),
  });
}
