import { Anchor } from '@mantine/core';
import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import type { ReactNode } from 'react';
import type { Applicant } from '../../../contract/company.ts';
import { isoCountryName } from '../../../contract/iso-countries.ts';
import {
  ACTIVITY_AREA_LABELS,
  REMARK_FIELDS,
  SALUTATION_LABELS,
  SUPPLIER_TYPE_LABELS,
} from '../../../contract/vocabulary.ts';
import { Facts } from '../../ui/Facts.tsx';

export function CompanyFacts({ applicant }: { applicant: Applicant }): ReactNode {
  const { address, website, softwareCountrySupplements: uk } = applicant;
  const areas = applicant.activityAreas.map((area) =>
    [ACTIVITY_AREA_LABELS[area], applicant[REMARK_FIELDS[area]]].filter(Boolean).join(': '),
  );
  return (
    <Facts
      facts={{
        Company: applicant.companyName,
        Contact: `${SALUTATION_LABELS[applicant.salutation]} ${applicant.firstName} ${applicant.lastName}\n${applicant.email}`,
        Phone: parsePhoneNumberFromString(applicant.phone)?.formatInternational() ?? applicant.phone,
        Address: [address.street, address.complement, `${address.zip} ${address.city}`, isoCountryName(address.country)]
          .filter(Boolean)
          .join('\n'),
        Website: website && (
          <Anchor href={website} target="_blank" rel="noreferrer">
            {website}
          </Anchor>
        ),
        Organisation: SUPPLIER_TYPE_LABELS[applicant.organizationForm],
        'Activity areas': areas.join('\n'),
        'Key clients': applicant.keyClients,
        Concentrator: applicant.concentrator ? 'Yes' : 'No',
        'NHS ID': uk?.nhsId,
        'Company registration number': uk?.companyRegistrationNumber,
      }}
    />
  );
}
