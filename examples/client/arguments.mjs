// Reads the command line, and the files that it names.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { openUser, readJson } from './settings.mjs';

const PART_NAMES = ['CASES', 'ANSWERS', 'LABELS', 'RECOVERY', 'CREDENTIALS'];
const DEMO_SETTINGS = `${process.env.DATA_DIR ?? 'data'}/demo.json`;
const USAGE = `Usage: node play-plan.mjs PLAN.json [SETTINGS.json] [--only PARTS] [--reports FILE]

  PLAN.json       The JSON download of a baseline or practice run.
  SETTINGS.json   The file of "nmvs-portal practice --user". By default, the demo’s ${DEMO_SETTINGS}.
  --only PARTS    Play only some of ${PART_NAMES.join(', ').toLowerCase()}. Separate them with commas.
  --reports FILE  Save the reports of the ANSWERS check in FILE, and leave it to "nmvs-portal report" to send them.`;

function toParts(list) {
  const parts = list.toUpperCase().match(/[^\s,]+/g);
  if (!parts?.every((part) => PART_NAMES.includes(part))) throw new Error(`--only cannot be "${list}".`);
  return parts;
}

function toRun({ values, positionals: [planFile, givenSettings] }) {
  if (!planFile) throw new Error('No plan was given.');
  const plan = readJson(planFile);
  if (!plan?.steps) throw new Error(`${planFile} has no steps.`);
  if (!givenSettings && !existsSync(DEMO_SETTINGS))
    throw new Error(`No settings were given, and the demo’s ${DEMO_SETTINGS} does not exist.`);
  const settingsFile = givenSettings || DEMO_SETTINGS;
  const settings = readJson(settingsFile);
  return {
    plan,
    settings,
    user: openUser(settingsFile, settings),
    parts: values.only === undefined ? PART_NAMES : toParts(values.only),
    reportsFile: values.reports ?? `${planFile.replace(/\.json$/i, '')}-reports.json`,
    maySendReports: values.reports === undefined,
  };
}

export function readArguments() {
  try {
    const options = { only: { type: 'string' }, reports: { type: 'string' }, help: { type: 'boolean' } };
    const given = parseArgs({ options, allowPositionals: true });
    if (!given.values.help) return toRun(given);
    console.log(USAGE);
    process.exit(0);
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}
