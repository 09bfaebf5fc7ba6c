// Plays the ANSWERS check as correct software would. It shares no code with the grader.

const OWN_MESSAGES = ['EXPIRED', 'RECALLED', 'WITHDRAWN'];

/** What correct software shows for an answer of `soapClient`. */
export function shownFor({ code, state, reason, xml }) {
  if (/^T[EI]_/.test(code)) return { shown: 'NO_ANSWER' };
  if (code !== 'SUCCESS') return { shown: 'UNKNOWN', alertId: xml.match(/alertId="([^"]+)"/)?.[1] };
  if (state === 'ACTIVE') return { shown: 'OK' };
  return { shown: OWN_MESSAGES.includes(reason) ? reason : 'INACTIVE' };
}

export async function answersPacks(supplier, packageId) {
  return (await supplier.get(`/baseline/package/download/${packageId}`, undefined, { format: 'json' })).checks.ANSWERS
    .packs;
}

/** Verifies the twelve packs, and returns the right reports. `options` are those of `soap.send`. */
export async function verifyAnswers(supplier, packageId, options = {}) {
  const reports = [];
  for (const pack of await answersPacks(supplier, packageId))
    reports.push({ serialNumber: pack.serialNumber, ...shownFor(await supplier.soap.send('G110', pack, options)) });
  return reports;
}

/** `run` comes from `startBaseline`. Without its `form`, the calls name the client's default software version. */
export async function passAnswers(supplier, run, options = {}) {
  const reports = await verifyAnswers(supplier, run.id, { softwareVersion: run.form?.productVersion, ...options });
  await supplier.post('/baseline/package/report', { packageId: run.id, reports });
  return reports;
}
