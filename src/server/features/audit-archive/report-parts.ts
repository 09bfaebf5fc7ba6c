import { indentXml } from '../../../domain/indent-xml.ts';
import { formatDateTime } from '../../../domain/time.ts';
import type { Evidence } from '../baseline/evidence.ts';
import { type Content, Html, html } from './html.ts';

export const STYLES = new Html(`
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1917; background: #fff; max-width: 70rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
h1, h2, h3, h4 { line-height: 1.25; break-after: avoid }
h2 { margin-top: 2.5rem; border-bottom: 2px solid #0f766e }
a { color: #0f5f59 }
article { border: 1px solid #d6d3d1; border-radius: 8px; padding: 0 1rem; margin: 1rem 0 }
dl { display: grid; grid-template-columns: minmax(6rem, 1fr) 3fr; gap: .25rem 1rem }
dt { color: #57534e }
dd { margin: 0; white-space: pre-line }
li { margin: .25rem 0 }
figure { margin: 0 0 1rem; min-width: 0 }
figcaption { color: #57534e; font-size: .875rem }
img { max-width: 100%; border: 1px solid #d6d3d1 }
pre { font: 12px/1.4 ui-monospace, monospace; font-variant-ligatures: none; white-space: pre-wrap; word-break: break-all; background: #f5f5f4; padding: .5rem; margin: 0 }
.messages { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 1rem }
.verdict { white-space: nowrap; font-weight: 600; color: #57534e }
.PASSED { color: #166534 }
.FAILED, .warning { color: #b91c1c }
`);

const VERDICT_WORDS = { PASSED: '✓ Passed', FAILED: '✗ Failed', INCOMPLETE: '○ Incomplete', NOT_RUN: '○ Not run' };
export type AnyVerdict = keyof typeof VERDICT_WORDS;

export function verdictMark(verdict: AnyVerdict): Html {
  return html`<span class="verdict ${verdict}">${VERDICT_WORDS[verdict]}</span>`;
}

export function inUtc(time: string | Date): string {
  return `${formatDateTime(time, { seconds: true, timeZone: 'UTC' })} UTC`;
}

/** Labelled values, without the empty ones. */
export function facts(entries: [label: string, value: Content][]): Html {
  return html`<dl>${entries.map(([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

/** Indenting a longer message would delay other requests. */
const LONGEST_INDENTED = 60_000;

function message(title: string, xml: string | undefined, asSent: boolean): Html {
  const content =
    xml === undefined
      ? html`<p>The evidence does not hold it.</p>`
      : html`<pre>${asSent || xml.length > LONGEST_INDENTED ? xml : indentXml(xml)}</pre>`;
  return html`<figure><figcaption>${title}</figcaption>${content}</figure>`;
}

/** The request of a failed step is shown as it was sent, because indenting could hide its fault. */
export function callSection(call: Evidence['calls'][number], verdict: AnyVerdict): Html {
  return html`<h4>Call ${call.nmvsTrxId}</h4>
${facts([
  ['Sent', `${call.businessProcessId} on interface ${call.version}, ${inUtc(call.startDate)}`],
  ['Software', [call.softwareName, call.softwareVersion].join(' ').trim()],
  ['Answer', `${call.returnCode}: ${call.description}`],
  ['Simulated failures', call.conditions?.join(', ')],
])}
<div class="messages">${message('Request', call.inputData, verdict !== 'PASSED')}${message('Response', call.outputData, false)}</div>`;
}
