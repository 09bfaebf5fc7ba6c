// A small till for the checks. It is right unless a fault is switched on, and shares no code with the grader or with
// the example client.
import { setTimeout as sleep } from 'node:timers/promises';
import forge from 'node-forge';

const GS = '\u001d';
const PAUSE_MS = 1100;
const NEW_PASSWORD = 'Changed-pass-2';

function shownFor({ code, state, reason }, fault) {
  if (fault === 'takes NMVS_SUCCESS for “may be supplied”' && code === 'SUCCESS') return 'OK';
  if (state === 'INACTIVE') return ['EXPIRED', 'RECALLED', 'WITHDRAWN'].includes(reason) ? reason : 'INACTIVE';
  if (/^(NC_PC_0[12]|FE_LOT_(03|12|13))$/.test(code)) return 'UNKNOWN';
  return code === 'SUCCESS' || fault === 'takes an unknown code for success' ? 'OK' : 'NO_ANSWER';
}

/** Returns the reports. */
export async function doAnswers(soap, { packs }, fault) {
  const reports = [];
  for (const pack of packs) {
    const answer = await soap.send('G110', pack);
    const alertId = fault === 'hides the id of an alert' ? undefined : /alertId="([^"]+)"/.exec(answer.xml)?.[1];
    reports.push({ serialNumber: pack.serialNumber, shown: shownFor(answer, fault), alertId });
  }
  return reports;
}

function readAnyLabel(scan) {
  if (scan.startsWith('[)>')) {
    const field = (name) => new RegExp(`${GS}${name}([!-~]+)`).exec(scan)[1];
    const [productCode, batchId, expiryDate, serialNumber] = ['9N', '1T', 'D', 'S'].map(field);
    return { scheme: 'PPN', productCode, batchId, expiryDate, serialNumber };
  }
  const fields = scan.match(/01\d{14}|1[17]\d{6}|(10|21|71\d)[!-~]+/g);
  const field = (name) => fields.find((text) => text.startsWith(name)).slice(2);
  const [productCode, batchId, expiryDate, serialNumber] = ['01', '10', '17', '21'].map(field);
  return { scheme: 'GTIN', productCode, batchId, expiryDate, serialNumber };
}

/** Takes each value from the place that it has in the order 01, 17, 10, 21. */
function readUsualOrder(scan) {
  const [batchId, serial = ''] = scan.slice(26).split(GS);
  const [productCode, expiryDate] = [scan.slice(2, 16), scan.slice(18, 24)];
  return { scheme: 'GTIN', productCode, expiryDate, batchId, serialNumber: serial.slice(2) };
}

export async function doLabels(soap, { scans }, fault) {
  const read = fault === 'knows a single field order' ? readUsualOrder : readAnyLabel;
  for (const scan of scans) await soap.send('G110', read(scan));
}

export async function doRecovery(soap, { steps }, fault) {
  const send = (...call) => soap.send(...call).catch(({ code }) => ({ code }));
  const pause = () => sleep(fault === 'retries in a tight loop' ? 0 : PAUSE_MS);

  async function dispense({ packs: [pack] }) {
    for (let attempt = 0; attempt < 5; attempt += 1) {
      const { code } = await send('G120', pack);
      if (!/^(TE_|ECONNRESET)/.test(code)) return;
      await pause();
    }
  }

  async function bulk({ operation, packs }) {
    const { trxId } = await send(operation, packs);
    for (let attempt = 0; attempt < 30; attempt += 1) {
      await pause();
      const result = await send(operation === 'G195' ? 'G196' : 'G188', trxId);
      if (result.code !== 'FE_TX_02') return verifyUnknown(packs, result);
      if (fault !== 'sends a slow bulk twice' || attempt !== 3) continue;
      await pause();
      await send(operation, packs);
    }
  }

  async function verifyUnknown(packs, result) {
    for (const pack of packs.filter((_pack, index) => result.packs[index].code === 'NC_PC_01')) {
      await pause();
      await send('G110', pack);
    }
  }

  await Promise.all(steps.map((step) => (step.operation === 'G120' ? dispense(step) : bulk(step))));
}

function openP12(xml) {
  const [, passphrase, p12] = /passphrase="([^"]+)">([^<]+)/.exec(xml);
  const { oids, privateKeyToPem, certificateToPem } = forge.pki;
  const file = forge.pkcs12.pkcs12FromAsn1(forge.asn1.fromDer(atob(p12)), passphrase);
  const first = (bagType) => file.getBags({ bagType })[bagType][0];
  return {
    key: privateKeyToPem(first(oids.pkcs8ShroudedKeyBag).key),
    cert: certificateToPem(first(oids.certBag).cert),
  };
}

export async function doCredentials(given, pack, fault) {
  let soap = given;
  const { notifications } = await soap.send('G110', pack);
  const noticed = fault === 'ignores the notices' ? [] : notifications;
  if (noticed.includes('PMS_01')) await soap.send('G483', /Version>(\d+)/.exec((await soap.send('G482')).xml)[1]);
  const renewed = openP12((await soap.send('G615')).xml);
  if (fault !== 'keeps the old certificate') soap = soap.with(renewed);
  if (noticed.includes('AU_02')) {
    await soap.send('G445', [soap.settings.password, NEW_PASSWORD]);
    if (fault !== 'keeps the old password') soap = soap.with({ password: NEW_PASSWORD });
  }
  await soap.send('G110', pack);
}
