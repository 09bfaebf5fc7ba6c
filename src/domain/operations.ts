// The only table of operations. Routing, validation, the WSDL, the guide and the baseline steps are generated from it.

export const VERSIONS = ['v5', 'v4'] as const;
export type Version = (typeof VERSIONS)[number];

export const SERVICES = {
  SinglePack: { folder: 'WS_SINGLE_TRANSACTIONS_V1', title: 'Single pack', nationalPort: 8443 },
  Bulk: { folder: 'WS_BULK_TRANSACTIONS_V1', title: 'Bulk', nationalPort: 8445 },
  MixedBulk: { folder: 'WS_MIXED_BULK_TRANSACTIONS_V1', title: 'Mixed bulk', nationalPort: 8446 },
  Support: { folder: 'WS_SUPPORT_V1', title: 'Support', nationalPort: 8448 },
  MasterData: { folder: 'WS_MASTER_DATA_V1', title: 'Master data', nationalPort: 8447 },
  Pki: { folder: 'WS_PKI_V1', title: 'PKI', nationalPort: '8444 with a TAN; 8458 with the present certificate' },
} as const;
export type Service = keyof typeof SERVICES;
export const SERVICE_NAMES = Object.keys(SERVICES) as Service[];

export function servicePath(service: Service, version: Version): string {
  return `/${SERVICES[service].folder}/${service}Service${version.toUpperCase()}0`;
}

export const SOAP_NAMESPACE = 'http://www.w3.org/2003/05/soap-envelope';

export function namespaces(version: Version): { root: string; types: string; wsdl: string } {
  return {
    root: `urn:wsdltypes.nmvs.eu:${version}.0`,
    types: `urn:types.nmvs.eu:${version}.0`,
    wsdl: `urn:services.nmvs.eu:${version}.0`,
  };
}

export const CLIENT_LOGIN_ID = 'SWS';
export const MAX_BULK_PACKS = 100_000;
export const MAX_PRODUCT_CODES = 1000;

const PACK_REASONS = ['SUPPLIED', 'DESTROYED', 'EXPORTED', 'SAMPLE', 'FREESAMPLE', 'LOCKED', 'STOLEN'] as const;
export type PackReason = (typeof PACK_REASONS)[number];
export const REASONS = [...PACK_REASONS, 'CHECKED_OUT', 'RECALLED', 'EXPIRED', 'WITHDRAWN'] as const;
export type Reason = (typeof REASONS)[number];
export const PACK_STATES = ['ACTIVE', 'INACTIVE', 'UNKNOWN'] as const;
export type PackState = (typeof PACK_STATES)[number];

export const ROLES = ['ALL', 'PHARMACY', 'HOSPITAL', 'WHOLESALER'] as const;
export type Role = (typeof ROLES)[number];

export type PackForm = 'single' | 'undo' | 'manual' | 'manualUndo' | 'bulk' | 'bulkUndo';

export interface Action {
  verb: string;
  sets?: PackReason;
  wholesaleOnly?: true;
  /** WSDL names, which start with the G-code. An operation with only a code exists only in a mixed bulk. */
  names: Partial<Record<PackForm, string>>;
}

export const ACTIONS: readonly Action[] = [
  { verb: 'verify', names: { single: 'G110Verify', manual: 'G112ManualVerify', bulk: 'G115BulkVerify' } },
  {
    verb: 'dispense',
    sets: 'SUPPLIED',
    names: {
      single: 'G120Dispense',
      undo: 'G121UndoDispense',
      manual: 'G122DispenseManualEntry',
      manualUndo: 'G123UndoDispenseManualEntry',
      bulk: 'G125BulkDispense',
      bulkUndo: 'G127BulkUndoDispense',
    },
  },
  { verb: 'destroy', sets: 'DESTROYED', names: { single: 'G130Destroy', manual: 'G132', bulk: 'G135BulkDestroy' } },
  {
    verb: 'export',
    sets: 'EXPORTED',
    wholesaleOnly: true,
    names: {
      single: 'G140Export',
      undo: 'G141UndoExport',
      manual: 'G142',
      manualUndo: 'G143',
      bulk: 'G145BulkExport',
      bulkUndo: 'G147BulkUndoExport',
    },
  },
  {
    verb: 'sample',
    sets: 'SAMPLE',
    names: {
      single: 'G150Sample',
      undo: 'G151UndoSample',
      manual: 'G152',
      manualUndo: 'G153',
      bulk: 'G155BulkSample',
      bulkUndo: 'G157BulkUndoSample',
    },
  },
  {
    verb: 'free sample',
    sets: 'FREESAMPLE',
    wholesaleOnly: true,
    names: {
      single: 'G160FreeSample',
      undo: 'G161UndoFreeSample',
      bulk: 'G165BulkFreeSample',
      bulkUndo: 'G167BulkUndoFreeSample',
    },
  },
  {
    verb: 'lock',
    sets: 'LOCKED',
    wholesaleOnly: true,
    names: {
      single: 'G170Lock',
      undo: 'G171UndoLock',
      manual: 'G172',
      manualUndo: 'G173',
      bulk: 'G175BulkLocks',
      bulkUndo: 'G177BulkUndoLock',
    },
  },
  {
    verb: 'stolen',
    sets: 'STOLEN',
    wholesaleOnly: true,
    names: { single: 'G180Stolen', manual: 'G182StolenManualEntry', bulk: 'G185BulkStolen' },
  },
];

type OtherForm =
  | 'ping'
  | 'bulkResult'
  | 'mixedBulk'
  | 'mixedBulkResult'
  | 'changePassword'
  | 'loadTerms'
  | 'acceptTerms'
  | 'masterData'
  | 'certificate';

export interface Operation {
  /** The G-code. A ping has none, so it uses its WSDL name. */
  code: string;
  name: string;
  title: string;
  form: PackForm | OtherForm;
  /** Undefined for an operation that exists only as an item of a mixed bulk. */
  service: Service | undefined;
  action?: Action;
}

const TITLES: Record<PackForm, (verb: string) => string> = {
  single: (verb) => verb,
  undo: (verb) => `undo ${verb}`,
  manual: (verb) => `${verb}, manual entry`,
  manualUndo: (verb) => `undo ${verb}, manual entry`,
  bulk: (verb) => `bulk ${verb}`,
  bulkUndo: (verb) => `bulk undo ${verb}`,
};

function packOperations(action: Action): Operation[] {
  return (Object.entries(action.names) as [PackForm, string][]).map(([form, name]) => {
    const code = name.slice(0, 4);
    const title = TITLES[form](action.verb).replace(/^./, (first) => first.toUpperCase());
    const service = form.startsWith('bulk') ? 'Bulk' : 'SinglePack';
    return { code, name, title, form, action, service: name === code ? undefined : service };
  });
}

function other(name: string, title: string, form: OtherForm, service: Service): Operation {
  return { code: form === 'ping' ? name : name.slice(0, 4), name, title, form, service };
}

export const OPERATIONS: readonly Operation[] = [
  ...SERVICE_NAMES.map((service) => other(`Ping${service}`, 'Ping', 'ping', service)),
  ...ACTIONS.flatMap(packOperations),
  other('G188RequestBulkPackResult', 'Result of a bulk', 'bulkResult', 'Bulk'),
  other('G195SubmitBulkTransaction', 'Mixed bulk', 'mixedBulk', 'MixedBulk'),
  other('G196RequestBulkTransactionResult', 'Result of a mixed bulk', 'mixedBulkResult', 'MixedBulk'),
  other('G445ChangePassword', 'Change password', 'changePassword', 'Support'),
  other('G482LoadTermsAndConditions', 'Load terms', 'loadTerms', 'Support'),
  other('G483AcceptTermsAndConditions', 'Accept terms', 'acceptTerms', 'Support'),
  other('G101DownloadProductMasterData', 'Download master data', 'masterData', 'MasterData'),
  other('G615DownloadClientCertificate', 'Download certificate', 'certificate', 'Pki'),
];

const BY_CODE = new Map(OPERATIONS.map((operation) => [operation.code, operation]));

export function findOperation(code: string): Operation | undefined {
  return BY_CODE.get(code);
}

/** Throws for an unknown code. Use it for codes that come from this table or have passed schema validation. */
export function operationOf(code: string): Operation {
  const operation = BY_CODE.get(code);
  if (!operation) throw new Error(`There is no operation ${code}.`);
  return operation;
}

export function rootElement(operation: Operation, direction: 'Request' | 'Response'): string {
  return operation.form === 'ping' ? `${operation.service}Ping${direction}` : `${operation.code}${direction}`;
}

export function soapAction(operation: Operation): string {
  return operation.code === 'G112' ? 'urn:G112Verify' : `urn:${operation.name}`;
}

export function isUndo({ form }: Operation): boolean {
  return form === 'undo' || form === 'manualUndo' || form === 'bulkUndo';
}

export function isManual({ form }: Operation): boolean {
  return form === 'manual' || form === 'manualUndo';
}

export function isSameBatchBulk({ form }: Operation): boolean {
  return form === 'bulk' || form === 'bulkUndo';
}

export function isBulk(operation: Operation): boolean {
  return isSameBatchBulk(operation) || operation.form === 'mixedBulk';
}

export function roleAllows(role: Role, operation: Operation): boolean {
  if (role === 'ALL') return true;
  if (role === 'WHOLESALER') return operation.service !== 'MixedBulk';
  return operation.service !== 'Bulk' && !operation.action?.wholesaleOnly;
}
