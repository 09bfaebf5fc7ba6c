import type { RejectionReason } from './errors.ts';

export function keysOf<Key extends string>(labels: Record<Key, string>): [Key, ...Key[]] {
  return Object.keys(labels) as [Key, ...Key[]];
}

export const SALUTATION_LABELS = { ms: 'Ms', mr: 'Mr' };
export const SALUTATIONS = keysOf(SALUTATION_LABELS);
export type Salutation = keyof typeof SALUTATION_LABELS;

export const SUPPLIER_TYPE_LABELS = {
  COMMERCIAL_SOFTWARE_SUPPLIER: 'Commercial software supplier',
  INTERNAL_IT_DEPARTMENT: 'Internal IT department',
};
export const SUPPLIER_TYPES = keysOf(SUPPLIER_TYPE_LABELS);

export const ACTIVITY_AREA_LABELS = {
  PHARMACY: 'Pharmacy',
  HOSPITAL: 'Hospital',
  WHOLESALER: 'Wholesaler',
  OTHERS: 'Other',
};
export const ACTIVITY_AREAS = keysOf(ACTIVITY_AREA_LABELS);
export type ActivityArea = keyof typeof ACTIVITY_AREA_LABELS;

export const REMARK_FIELDS = {
  PHARMACY: 'pharmacyRemarks',
  HOSPITAL: 'hospitalRemarks',
  WHOLESALER: 'wholesalerRemarks',
  OTHERS: 'otherRemarks',
} as const;

export const COUNTRY_STATUS_LABELS = {
  PENDING_EMAIL_CONFIRMATION: 'E-mail not confirmed',
  PENDING_SP_FETCH: 'Being recorded',
  PENDING_APPROVAL: 'Pending review',
  ACCEPTED: 'Approved',
  REJECTED: 'Rejected',
  REJECTED_PERMANENTLY: 'Rejected permanently',
};
export const COUNTRY_STATUSES = keysOf(COUNTRY_STATUS_LABELS);
export type CountryStatus = keyof typeof COUNTRY_STATUS_LABELS;

export const REJECTION_REASON_LABELS: Record<RejectionReason, string> = {
  insufficient_info: 'Not enough information',
  multi_accounts: 'The company already has an account',
  general_rejection: 'Another reason',
};

export const STAFF_ROLE_LABELS = { REVIEWER: 'Reviewer', ADMIN: 'Administrator' };
export const STAFF_ROLES = keysOf(STAFF_ROLE_LABELS);
export type StaffRole = keyof typeof STAFF_ROLE_LABELS;

export const BASELINE_RULE_LABELS = { REQUIRED: 'Required', OPTIONAL: 'Optional', NONE: 'Does not take part' };
export const BASELINE_RULES = keysOf(BASELINE_RULE_LABELS);
export type BaselineRule = keyof typeof BASELINE_RULE_LABELS;

export const LEGAL_TEXT_LABELS = { terms: 'Terms and conditions', imprint: 'Imprint', gdpr: 'Data protection' };
export const LEGAL_TEXTS = keysOf(LEGAL_TEXT_LABELS);
export type LegalTextKind = keyof typeof LEGAL_TEXT_LABELS;

export const CERTIFICATION_STATUS_LABELS = {
  IN_PROGRESS: 'In progress',
  CERTIFICATION_REQUESTED: 'In review',
  CERTIFIED: 'Certified',
  CERTIFICATION_DENIED: 'Denied',
};
export const CERTIFICATION_STATUSES = keysOf(CERTIFICATION_STATUS_LABELS);
export type CertificationStatus = keyof typeof CERTIFICATION_STATUS_LABELS;

export const DOCUMENT_TYPE_LABELS = {
  MANUAL: 'Manuals',
  TECH_DOC: 'Technical documents',
  WSDL: 'WSDL',
  LEGAL: 'Legal documents',
  OTHER: 'Other',
};
export const DOCUMENT_TYPES = keysOf(DOCUMENT_TYPE_LABELS);
export type DocumentType = keyof typeof DOCUMENT_TYPE_LABELS;

export const DOCUMENT_CATEGORIES = ['NMVS', 'NAMS'] as const;
export type DocumentCategory = (typeof DOCUMENT_CATEGORIES)[number];

export const RELEASE_LABELS = {
  current_release: 'Current release',
  past_releases: 'Past releases',
  release_independent: 'Release independent',
};
export const RELEASES = keysOf(RELEASE_LABELS);
export type Release = keyof typeof RELEASE_LABELS;
