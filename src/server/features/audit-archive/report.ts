// One HTML file that needs no script, no network and no other file.
import { CERTIFICATE_LIMITS } from '../../../contract/certificate-statements.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { describeProgress, NO_CHECKS } from '../../../domain/checks/describe-checks.ts';
import { describeVersions } from '../../../domain/checks/requirements.ts';
import { describePlace } from '../../../domain/checks/waivers.ts';
import { answersOf } from '../baseline/evidence.ts';
import { warningsOf } from '../baseline/warnings.ts';
import type { Contents, SubmittedScreenshot } from './contents.ts';
import { type Html, html } from './html.ts';
import { describeCertificate } from './readme.ts';
import { callSection, facts, inUtc, STYLES, verdictMark } from './report-parts.ts';
import { type ReportSection, sectionsOf } from './report-sections.ts';

/** A much larger page would open slowly. Further screenshots are linked. */
const EMBEDDED_BYTES = 30 * 1024 * 1024;

function summary(contents: Contents, sections: ReportSection[]): Html {
  const { submission, evidence, countryName } = contents;
  const title = `Baseline test of ${evidence.productName} ${evidence.productVersion}`;
  const decisions = submission.decisions.map(
    ({ outcome, decidedBy, decidedAt, message }) =>
      html`<div>${outcome} by ${decidedBy}, ${inUtc(decidedAt)}${message && `: “${message}”`}</div>`,
  );
  const waivers = submission.waivers.map(
    (waiver) =>
      html`<li>${describePlace(waiver)}, by ${waiver.waivedBy}, ${inUtc(waiver.waivedAt)}: “${waiver.reason}”</li>`,
  );
  const checks = evidence.grading.checks.map(
    (graded) => html`<div>${graded.check} ${verdictMark(graded.verdict)}. ${describeProgress(graded)}</div>`,
  );
  const { disagreements, unmet } = warningsOf(evidence);
  const warnings = [...unmet, ...disagreements];
  const answers = answersOf(evidence).map(({ question = '', answer = 'Not answered' }): [string, string] => [
    question,
    answer,
  ]);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${title}</title><style>${STYLES}</style></head><body><main>
<h1>${title}</h1>
<p>${describeCertificate(contents)} ${CERTIFICATE_LIMITS}</p>
${facts([
  ['Supplier', evidence.supplier],
  ['Country', countryName],
  ['Submission', `Number ${submission.number}, ${inUtc(evidence.submittedAt)}`],
  ['Decisions', decisions.length > 0 ? decisions : 'None'],
  ['Interface versions in the log', evidence.interfaceVersions.join(', ') || 'None'],
  ['Versions that the country accepted', evidence.requirements && describeVersions(evidence.requirements)],
  ['Test cases', html`${verdictMark(evidence.grading.verdict)}, ${progressOf(evidence.grading).text}`],
  ['Checks', checks.length > 0 ? checks : NO_CHECKS],
  ['SHA-256 of the evidence', submission.evidenceSha256],
])}
${waivers.length > 0 && html`<h2>Waived by the reviewer</h2><ul>${waivers}</ul>`}
${warnings.length > 0 && html`<h2>Warnings</h2><ul>${warnings.map((text) => html`<li>${text}</li>`)}</ul>`}
${answers.length > 0 && html`<h2>The country’s questions</h2>${facts(answers)}`}
<h2>Contents</h2>
<p>Most messages are indented for reading. The evidence holds them as they were logged.</p>
<ul>${sections.map(({ name, title: heading, verdict }) => html`<li><a href="#${name}">${heading}</a> ${verdictMark(verdict)}</li>`)}</ul>`;
}

async function figure(screenshot: SubmittedScreenshot, fits: boolean): Promise<Html> {
  const { path, threat, type, sha256, testCase, step, read } = screenshot;
  if (threat)
    return html`<p class="warning">A screenshot is not shown, because the malware scan flagged it (${threat}).</p>`;
  const picture = fits
    ? html`<img alt="Screenshot for ${testCase} ${step}" src="data:${type};base64,${(await read()).toString('base64')}">`
    : html`<p><a href="${path}">Open this screenshot in the unpacked archive</a></p>`;
  return html`<figure>${picture}<figcaption>${path}, SHA-256 ${sha256}</figcaption></figure>`;
}

export async function* report(contents: Contents): AsyncGenerator<string> {
  const { evidence, screenshots } = contents;
  const sections = sectionsOf(evidence);
  let screenshotBytes = 0;
  yield summary(contents, sections).markup;
  for (const { name, title, note, verdict, steps } of sections) {
    yield html`<h2 id="${name}">${title} ${verdictMark(verdict)}</h2>${note && html`<p>${note}</p>`}`.markup;
    for (const step of steps) {
      const figures: Html[] = [];
      for (const screenshot of screenshots.filter((other) => other.testCase === name && other.step === step.step)) {
        screenshotBytes += screenshot.size;
        figures.push(await figure(screenshot, screenshotBytes <= EMBEDDED_BYTES));
      }
      const calls = evidence.calls.filter(({ nmvsTrxId }) => step.nmvsTrxIds.includes(nmvsTrxId));
      yield html`<article><h3>${name} ${step.step} ${verdictMark(step.verdict)}</h3>
${facts(step.facts)}${figures}${calls.length > 0 ? calls.map((call) => callSection(call, step.verdict)) : html`<p>This step cites no call.</p>`}</article>
`.markup;
    }
  }
  yield '</main></body></html>\n';
}
