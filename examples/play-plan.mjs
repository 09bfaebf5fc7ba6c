// An example client. It runs the test cases and the checks of a baseline or practice run against the sandbox, as your
// own software would. It needs only Node 20.19 or later.
//
//   node play-plan.mjs PLAN.json [SETTINGS.json]
//
// SETTINGS.json is the file of `nmvs-portal practice --user`, or by default the demo's data/demo.json. It contains
// { "sandbox": { "url", "clientLoginId", "userId", "password", "caFile", "certFile", "keyFile" } }.
//
// The parts to copy into your own software are read-label, counter, operations and credentials.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { readArguments } from './client/arguments.mjs';
import { Connection } from './client/connection.mjs';
import { COUNTER_TEXTS, showAtCounter } from './client/counter.mjs';
import { keepConnected } from './client/credentials.mjs';
import { isBulk } from './client/messages.mjs';
import {
  changePack,
  fetchResult,
  RESULT_WAITS,
  runBulk,
  sendBulk,
  verifyAtCounter,
  verifyPack,
} from './client/operations.mjs';
import { canCallPortal, isDemo, passedChecks, withPortal, withTemporaryUser } from './client/portal.mjs';
import { readLabel } from './client/read-label.mjs';
import { toJson } from './client/settings.mjs';

const { plan, settings, user, parts, reportsFile, maySendReports } = readArguments();
// The reviewer compares these with the product and the version that apply for the certificate.
const software = { name: plan.productName, supplier: 'Example', version: plan.productVersion };
const connection = new Connection(user, software);

const say = (...columns) => console.log(columns.join('  '));

/** Prints the line of a step, or stops with the step's name. */
async function playStep(name, work) {
  const outcome = await work().catch((error) => {
    throw new Error(`${name}  Stopped at ${user.login.url}. ${error.message || error.code}`);
  });
  say(name, outcome);
}

/** Each step is one call, because the test cases name every call. */
async function playCases() {
  // The sandbox has these results almost at once. With a national system, use RESULT_WAITS alone.
  const resultWaits = [0.05, 0.1, 0.2, 0.4, ...RESULT_WAITS];
  const tickets = new Map();
  function send({ testCase, operation, packs, resultOf }) {
    if (resultOf) return fetchResult(connection, operation, tickets.get(`${testCase} ${resultOf}`), resultWaits);
    if (isBulk(operation)) return sendBulk(connection, operation, packs);
    return operation === 'G110' ? verifyPack(connection, packs[0]) : changePack(connection, operation, packs[0]);
  }
  for (const step of plan.steps) {
    const name = `${step.testCase} ${step.step}`;
    await playStep(`${name}  ${step.operation}`, async () => {
      const { code, nmvsTrxId } = await send(step);
      tickets.set(name, nmvsTrxId);
      return code;
    });
  }
}

/** Does what a till does with each scan, and returns what it showed. */
async function scanAtCounter(stepPrefix, scans) {
  const reports = [];
  for (const [index, scan] of scans.entries()) {
    await playStep(`${stepPrefix}${index + 1}  G110`, async () => {
      const pack = readLabel(scan);
      const { shown, alertId } = showAtCounter(await verifyAtCounter(connection, pack));
      reports.push({ serialNumber: pack.serialNumber, shown, alertId });
      return `${pack.serialNumber}  ${COUNTER_TEXTS[shown]}${alertId ? ` Alert ${alertId}.` : ''}`;
    });
  }
  return reports;
}

async function playAnswers({ packs }) {
  const scans = packs.map(({ scan }) => scan);
  const reports = await scanAtCounter('ANSWERS A', scans);
  mkdirSync(dirname(reportsFile), { recursive: true });
  writeFileSync(reportsFile, toJson({ reports }));
  say('ANSWERS', `The reports are saved in ${reportsFile}.`);
  if (maySendReports && canCallPortal(settings)) {
    await withPortal(settings, (portal) => portal('POST', '/baseline/package/report', { packageId: plan.id, reports }));
    return say('ANSWERS', 'The reports are sent to the portal.');
  }
  const command = `node nmvs-portal.mjs report ${plan.id} "${reportsFile}" --url ${settings.portalUrl ?? 'PORTAL_URL'}`;
  say('ANSWERS', `Send them with: ${command}`);
}

const playLabels = ({ scans }) => scanAtCounter('LABELS L', scans);

/** Nothing here knows which failure will come. The steps run side by side, so that no pack waits for another. */
async function playRecovery({ steps }) {
  say('RECOVERY', 'The sandbox now fails on purpose. This takes about 12 seconds.');
  const send = (operation, packs) =>
    isBulk(operation) ? runBulk(connection, operation, packs) : changePack(connection, operation, packs[0]);
  await Promise.all(
    steps.map(({ step, operation, packs }) =>
      playStep(`RECOVERY ${step}  ${operation}`, async () => (await send(operation, packs)).code),
    ),
  );
}

function playCredentials() {
  const run = (through) => keepConnected(through, (step, outcome) => say(`CREDENTIALS ${step}`, outcome));
  if (!isDemo(settings)) return run(connection);
  return withPortal(settings, (portal) =>
    withTemporaryUser(portal, plan.id, (temporary) => run(new Connection(temporary, software))),
  );
}

const CHECKS = { ANSWERS: playAnswers, LABELS: playLabels, RECOVERY: playRecovery, CREDENTIALS: playCredentials };

function reportFailure(error) {
  console.error(error.message || error.code);
  process.exitCode = 1;
}

async function playChecks() {
  const names = Object.keys(CHECKS).filter((name) => parts.includes(name) && plan.checks?.[name]);
  if (names.length === 0) return;
  // A second play would fail RECOVERY, because it sends the bulk a second time.
  const passed = canCallPortal(settings)
    ? await withPortal(settings, (portal) => passedChecks(portal, plan.id)).catch(reportFailure)
    : [];
  for (const name of names) {
    if (passed?.includes(name)) say(name, 'This check has already passed.');
    else await CHECKS[name](plan.checks[name]).catch(reportFailure);
  }
}

try {
  if (parts.includes('CASES')) await playCases();
  await playChecks();
} catch (error) {
  reportFailure(error);
}
