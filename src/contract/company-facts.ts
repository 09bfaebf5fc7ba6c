import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { type Applicant, fullName, type Product } from './company.ts';
import { isoCountryName } from './iso-countries.ts';
import { ACTIVITY_AREA_LABELS, REMARK_FIELDS, SALUTATION_LABELS, SUPPLIER_TYPE_LABELS } from './vocabulary.ts';

/** A company's details in words, by their labels. The pages show these, and a change is recorded by comparing them. */
export function companyFacts(applicant: Applicant): Record<string, string | undefined> {
  const { address, salutation, softwareCountrySupplements: uk } = applicant;
  const areas = applicant.activityAreas.map((area) =>
    [ACTIVITY_AREA_LABELS[area], applicant[REMARK_FIELDS[area]]].filter(Boolean).join(': '),
  );
  return {
    Company: applicant.companyName,
    Contact: `${salutation ? `${SALUTATION_LABELS[salutation]} ` : ''}${fullName(applicant)}\n${applicant.email}`,
    Phone: parsePhoneNumberFromString(applicant.phone)?.formatInternational() ?? applicant.phone,
    Address: [address.street, address.complement, `${address.zip} ${address.city}`, isoCountryName(address.country)]
      .filter(Boolean)
      .join('\n'),
    Website: applicant.website,
    Organisation: SUPPLIER_TYPE_LABELS[applicant.organizationForm],
    'Activity areas': areas.join('\n'),
    'Key clients': applicant.keyClients,
    Concentrator: applicant.concentrator ? 'Yes' : 'No',
    'NHS ID': uk?.nhsId,
    'Company registration number': uk?.companyRegistrationNumber,
  };
}

export function listProducts(software: Product[]): string {
  return software.map(({ productName, version, supplier }) => `${productName} ${version}, by ${supplier}`).join('\n');
}
