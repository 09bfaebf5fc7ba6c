// What a person typed into one online protocol is the start of the next.
import { isoCountryName } from '../../../contract/iso-countries.ts';
import type { CountryAnswer, Protocol } from '../../../contract/protocol.ts';
import { type Account, toApplicant } from '../accounts/account.ts';

type Contact = Protocol['contact'];

export function contactOf(account: Account): Contact {
  const { companyName, address, firstName, lastName, email, phone } = toApplicant(account);
  const postal = [address.street, address.complement, `${address.zip} ${address.city}`, isoCountryName(address.country)]
    .filter(Boolean)
    .join(', ');
  return { companyName, companyAddress: postal, firstName, lastName, address: postal, email, phone };
}

/** Names the contact fields that only repeat the profile. In the next protocol, they follow the profile again. */
export function fieldsFromProfile({ contact }: Protocol, account: Account): string[] {
  return Object.entries(contactOf(account))
    .filter(([name, value]) => contact[name as keyof Contact] === value)
    .map(([name]) => name);
}

interface EarlierProtocol {
  protocol: Protocol;
  contactFromProfile: string[] | null;
  /** False if a colleague submitted it. */
  isOfSamePerson: boolean;
  /** False if it was submitted for another version or country. */
  isOfSameBaseline: boolean;
}

function pick<Values extends object>(values: Values | undefined, names: (keyof Values)[]): Partial<Values> {
  return Object.fromEntries(names.flatMap((name) => (values?.[name] ? [[name, values[name]]] : []))) as Partial<Values>;
}

/** Fills in the open questions that were answered before. A question's id is the same wherever its text is the same. */
export function carryAnswers(fresh: Protocol, earlier: CountryAnswer[]): Protocol {
  const answers = fresh.answers?.map((entry) => ({
    ...entry,
    answer: entry.answer ?? earlier.find(({ id }) => id === entry.id)?.answer,
  }));
  return { ...fresh, answers };
}

/** Adds the earlier protocol's typed text to a new one. What the log determines is never taken over. */
export function carryOver(fresh: Protocol, earlier: EarlierProtocol): Protocol {
  const { protocol, contactFromProfile, isOfSamePerson, isOfSameBaseline } = earlier;
  const { firstName, lastName } = protocol.contact;
  const isProfileName = ['firstName', 'lastName'].every((name) => contactFromProfile?.includes(name));
  // A colleague's own position and phone number must not appear under another name.
  const namesColleague =
    !isOfSamePerson && ['firstName', 'lastName'].some((name) => contactFromProfile?.includes(name));
  const typedContact = Object.entries(protocol.contact).filter(
    ([name]) => !contactFromProfile?.includes(name) && (!namesColleague || name.startsWith('company')),
  );
  // A tester who was filled in from the profile follows the profile again.
  const typedTester = (entry: { tester?: string | undefined } | undefined): { tester?: string } =>
    entry?.tester && !(isProfileName && entry.tester === `${firstName} ${lastName}`) ? { tester: entry.tester } : {};
  const ofCase = <Entry extends { testCase: string }>(entries: Entry[], { testCase }: Entry): Entry | undefined =>
    entries.find((entry) => entry.testCase === testCase);
  return {
    ...carryAnswers(fresh, protocol.answers ?? []),
    testInfo: {
      ...fresh.testInfo,
      ...pick(protocol.testInfo, ['plannedMarketIntroduction', 'comments']),
      ...(isOfSameBaseline &&
        pick(protocol.testInfo, ['productName', 'productVersions', 'responsibleNmvo', 'environment'])),
    },
    contact: { ...fresh.contact, ...Object.fromEntries(typedContact) },
    results: fresh.results.map((result) => ({
      ...result,
      ...pick(ofCase(protocol.results, result), ['relevantForProduction', 'comment']),
      ...typedTester(ofCase(protocol.results, result)),
    })),
    recommendations: protocol.recommendations,
    appendix: fresh.appendix.map((entry) => ({
      ...entry,
      ...pick(ofCase(protocol.appendix, entry), [
        'description',
        'applicableInProduction',
        'setupProcedure',
        'hardware',
        'additionalSoftware',
        'proceduralRequirements',
        'comments',
      ]),
      ...typedTester(ofCase(protocol.appendix, entry)),
      ...(isOfSameBaseline && pick(ofCase(protocol.appendix, entry), ['incidentNumber'])),
    })),
  };
}
