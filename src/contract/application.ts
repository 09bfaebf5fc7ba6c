// The data that a supplier gives when it applies. The same schema checks the form and the request.
import { z } from 'zod';
import {
  anyId,
  blankable,
  countryCode,
  email,
  line,
  newPassword,
  paragraphs,
  personName,
  RUN_DESPITE_FIELD_ERRORS,
  readRevision,
  webAddress,
} from './fields.ts';
import { isoCountryName } from './iso-countries.ts';
import { MESSAGES } from './messages.ts';
import { normalisePhone } from './phone.ts';
import { ACTIVITY_AREAS, SALUTATIONS, SUPPLIER_TYPES } from './vocabulary.ts';

export const MAX_PRODUCTS = 50;
export const TERMS_CHANGED = 'The terms and conditions have changed since you read them. Please read the new version.';

export const isoCountry = countryCode.refine((code) => isoCountryName(code) !== undefined, MESSAGES.invalidValue);
const remarks = blankable(paragraphs(2000));

const productFields = z.object({
  productName: line(200),
  version: line(50),
  supplier: line(200),
  country: countryCode,
});

const products = {
  software: z.array(productFields).min(1).max(MAX_PRODUCTS),
  website: blankable(webAddress),
  softwareCountrySupplements: z
    .object({ nhsId: blankable(line(50)), companyRegistrationNumber: blankable(line(50)) })
    .optional(),
  furtherRemarks: remarks,
};

type Products = z.output<z.ZodObject<typeof products>>;

/** The UK rules also run on input that failed other checks, so they cannot rely on its shape. */
function sellsInUk({ software }: Products): boolean {
  return Array.isArray(software) && software.some((product) => product?.country === 'uk');
}

function requiredForUk(path: string[], read: (value: Products) => unknown): z.core.$ZodCheck<Products> {
  return z.refine<Products>((value) => !sellsInUk(value) || Boolean(read(value)), {
    ...RUN_DESPITE_FIELD_ERRORS,
    path,
    error: MESSAGES.requiredForUk,
  });
}

const UK_RULES = [
  requiredForUk(['website'], (value) => value.website),
  ...(['nhsId', 'companyRegistrationNumber'] as const).map((name) =>
    requiredForUk(['softwareCountrySupplements', name], (value) => value.softwareCountrySupplements?.[name]),
  ),
];

export const countryApplication = z.object(products).check(...UK_RULES);
export type CountryApplication = z.output<typeof countryApplication>;

const address = z.object({
  street: line(200),
  complement: blankable(line(200)),
  zip: line(20),
  city: line(100),
  country: isoCountry,
});

const companyFields = {
  companyName: line(200),
  address,
  phone: line(40),
  organizationForm: z.enum(SUPPLIER_TYPES),
  keyClients: remarks,
  ...products,
  activityAreas: z
    .array(z.enum(ACTIVITY_AREAS))
    .min(1)
    .overwrite((areas) => [...new Set(areas)]),
  pharmacyRemarks: remarks,
  hospitalRemarks: remarks,
  wholesalerRemarks: remarks,
  otherRemarks: remarks,
  concentrator: z.boolean().default(false),
};

const PHONE_RULE = z.refine<{ phone: string; address: { country: string } }>(
  ({ phone, address }) => typeof phone !== 'string' || normalisePhone(phone, String(address?.country)),
  { ...RUN_DESPITE_FIELD_ERRORS, path: ['phone'], error: MESSAGES.phone },
);

/** A company as it must be after a change. Each country's products were counted when they were given. */
export const wholeCompany = z
  .object({ ...companyFields, software: z.array(productFields), contactId: z.string().optional() })
  .check(...UK_RULES, PHONE_RULE);

export const personFields = { salutation: z.enum(SALUTATIONS), firstName: personName, lastName: personName };

/** A field that is left out stays as it is. An empty optional field is cleared. */
export const companyChanges = z
  .object({
    ...companyFields,
    ...personFields,
    address: address.partial(),
    concentrator: z.boolean(),
    software: products.software.describe('Replaces the products of each country that it names'),
    contactId: anyId.describe('The member who becomes the contact person. The name fields are that person’s'),
    email: email.describe('Chooses the contact person by address, in place of `contactId`'),
    revision: readRevision,
  })
  .omit({ furtherRemarks: true })
  .partial();
export type CompanyChanges = z.output<typeof companyChanges>;

export const consent = {
  activateNewsletter: z.boolean().default(false),
  termsAccepted: z.boolean(MESSAGES.acceptTerms).refine(Boolean, MESSAGES.acceptTerms),
  /** The version of the terms that the applicant read. Without it, the consent is for the current version. */
  termsVersion: z.int().min(0).optional(),
};

export const registration = z
  .object({ ...personFields, email, password: newPassword, ...companyFields, ...consent })
  .check(...UK_RULES, PHONE_RULE);
export type Registration = z.output<typeof registration>;
