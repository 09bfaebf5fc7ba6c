import { z } from 'zod';
import { REJECTION_REASONS } from './errors.ts';
import { instant } from './fields.ts';
import { ACTIVITY_AREAS, COUNTRY_STATUSES, SALUTATIONS, SUPPLIER_TYPES } from './vocabulary.ts';

const optionalText = z.string().optional();

/** The stored data of a company, except its name. */
export const companyDetails = z.object({
  address: z.object({
    street: z.string(),
    complement: optionalText,
    zip: z.string(),
    city: z.string(),
    country: z.string(),
  }),
  phone: z.string(),
  website: optionalText,
  organizationForm: z.enum(SUPPLIER_TYPES),
  keyClients: optionalText,
  activityAreas: z.array(z.enum(ACTIVITY_AREAS)),
  pharmacyRemarks: optionalText,
  hospitalRemarks: optionalText,
  wholesalerRemarks: optionalText,
  otherRemarks: optionalText,
  concentrator: z.boolean(),
  softwareCountrySupplements: z.object({ nhsId: optionalText, companyRegistrationNumber: optionalText }).optional(),
});
export type CompanyDetails = z.output<typeof companyDetails>;

export const person = z.object({
  email: z.string(),
  salutation: z.enum(SALUTATIONS).optional().describe('An invited person need not give one'),
  firstName: z.string(),
  lastName: z.string(),
});
export type Person = z.output<typeof person>;

export const fullName = ({ firstName, lastName }: Pick<Person, 'firstName' | 'lastName'>): string =>
  `${firstName} ${lastName}`;

export const applicant = companyDetails.extend({ ...person.shape, companyName: z.string() });
export type Applicant = z.output<typeof applicant>;

export const product = z.object({
  productName: z.string(),
  version: z.string(),
  supplier: z.string(),
  country: z.string(),
});
export type Product = z.output<typeof product>;

export const countryRegistration = z.object({
  country: z.string(),
  countryName: z.string(),
  status: z.enum(COUNTRY_STATUSES),
  reason: z.enum(REJECTION_REASONS).nullable(),
  message: z.string().nullable(),
  appliedAt: instant,
  decidedAt: instant.nullable(),
});
