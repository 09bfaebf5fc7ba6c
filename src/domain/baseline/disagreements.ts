import { findOperation } from '../operations.ts';
import type { Verdict } from './grade.ts';
import { callNamesVersion, interfaceVersionsIn, isBlank, isSameName, isSameVersion } from './same-names.ts';

/** What a call says about its sender. `version` is the version of the interface. */
export interface CitedCall {
  businessProcessId: string;
  version: string;
  softwareName?: string | undefined;
  softwareVersion?: string | undefined;
}

type TesterResults = { testCase: string; result?: string | undefined }[];

interface Application {
  productName: string;
  productVersion: string;
}

interface Submitted extends Application {
  grading: { cases: { testCase: string; verdict: Verdict }[] };
  calls: CitedCall[];
  /** Null for an uploaded protocol, which the portal cannot read. */
  protocol: {
    testInfo: Partial<Record<'productName' | 'productVersions' | 'interfaceVersion', string | undefined>>;
    results: TesterResults;
    appendix: TesterResults;
  } | null;
}

const MAX_LISTED = 5;

export function interfaceVersionsOf(calls: CitedCall[]): string[] {
  return [...new Set(calls.map(({ version }) => version))].sort();
}

function listed(values: string[]): string {
  const distinct = [...new Set(values)];
  const more = distinct.length > MAX_LISTED ? ` and ${distinct.length - MAX_LISTED} more` : '';
  return distinct.slice(0, MAX_LISTED).join(', ') + more;
}

function namesProduct(name: string, { productName, productVersion }: Application): boolean {
  return isSameName(name, productName) || isSameName(name, `${productName} ${productVersion}`);
}

function aboutResults({ protocol, grading }: Submitted): string[] {
  const entries = [...(protocol?.results ?? []), ...(protocol?.appendix ?? [])];
  return grading.cases.flatMap(({ testCase, verdict }) => {
    const contradicting = verdict === 'PASSED' ? 'fail' : 'pass';
    return entries.some((entry) => entry.testCase === testCase && entry.result === contradicting)
      ? `${testCase}: the tester marked it as ${contradicting}ed, and the log’s verdict is ${verdict.toLowerCase()}.`
      : [];
  });
}

function aboutInterface({ protocol, calls }: Submitted): string[] {
  const claimed = protocol?.testInfo.interfaceVersion;
  if (!claimed) return [];
  const logged = interfaceVersionsOf(calls);
  if (logged.length > 0 && interfaceVersionsIn(claimed).join() === logged.join()) return [];
  const shown = logged.length > 0 ? `the calls used ${logged.join(' and ')}` : 'the log has no call for any step';
  return [`The protocol gives the interface version “${claimed}”, but ${shown}.`];
}

function aboutSoftware(submitted: Submitted): string[] {
  const { productName, productVersion } = submitted;
  // A ping has no header, so it cannot name the software.
  const calls = submitted.calls.filter(({ businessProcessId }) => findOperation(businessProcessId)?.form !== 'ping');
  const names = calls.map(({ softwareName = '' }) => softwareName.trim());
  const versions = calls.map(({ softwareVersion = '' }) => softwareVersion.trim());
  const otherNames = names.filter((name) => !isBlank(name) && !namesProduct(name, submitted));
  const otherVersions = versions.filter((version) => !isBlank(version) && !callNamesVersion(version, productVersion));
  const share = ({ length }: string[]): string =>
    length === calls.length ? 'the calls' : `${length} of the ${calls.length} calls`;
  const [unnamed, unversioned] = [names.filter(isBlank), versions.filter(isBlank)];
  const forProduct = `The application is for the product “${productName}”, but`;
  const forVersion = `The application is for version ${productVersion}, but`;
  return [
    otherNames.length > 0 &&
      `${forProduct} ${share(otherNames)} reported the software name ${listed(otherNames.map((name) => `“${name}”`))}.`,
    unnamed.length > 0 && `${forProduct} ${share(unnamed)} reported no software name.`,
    otherVersions.length > 0 && `${forVersion} the calls reported software version ${listed(otherVersions)}.`,
    unversioned.length > 0 && `${forVersion} ${share(unversioned)} reported no software version.`,
  ].filter((text) => text !== false);
}

function aboutProtocolProduct(submitted: Submitted): string[] {
  const { protocol, productName, productVersion } = submitted;
  const { productName: name, productVersions: versions } = protocol?.testInfo ?? {};
  const texts: string[] = [];
  if (name && !namesProduct(name, submitted))
    texts.push(`The application is for the product “${productName}”, but the protocol names “${name}”.`);
  if (versions && !isSameVersion(versions, productVersion) && !isSameName(versions, `${productName} ${productVersion}`))
    texts.push(`The application is for version ${productVersion}, but the protocol names “${versions}”.`);
  return texts;
}

/** Lists where the application, the protocol and the calls that the verdicts cite differ from each other. */
export function disagreements(submitted: Submitted): string[] {
  return [aboutResults, aboutInterface, aboutSoftware, aboutProtocolProduct].flatMap((compare) => compare(submitted));
}
