import { TEST_CASES } from './baseline/test-cases.ts';
import { ACTIONS, OPERATIONS, type PackForm, rootElement, SERVICE_NAMES, SERVICES, servicePath } from './operations.ts';
import {
  codeIn,
  codesOfFamily,
  FAMILIES,
  FAMILY_MEANINGS,
  hasKnownMeaning,
  isGivenByRules,
  NOTIFICATIONS,
  RETURN_CODE_NAMES,
  RETURN_CODES,
  raisesAlert,
} from './return-codes.ts';
import { SCENARIOS, STANDARD_SCENARIOS } from './scenarios.ts';
import { FIELDS } from './soap/field-types.ts';

const code = (text: string): string => `\`${text}\``;

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const FORMS: Record<PackForm, string> = {
  single: 'Single',
  undo: 'Undo',
  manual: 'Manual',
  manualUndo: 'Manual undo',
  bulk: 'Bulk',
  bulkUndo: 'Bulk undo',
};

const REQUEST_FIELDS = {
  ClientLoginId: FIELDS.clientLoginId,
  UserId: FIELDS.userId,
  'Password, NewPassword': FIELDS.password,
  SubUserId: FIELDS.subUserId,
  'ClientTrxId, RefClientTrxId, RefNMVSTrxId': FIELDS.trxId,
  '@name, @supplier': FIELDS.softwareName,
  '@version': FIELDS.softwareVersion,
  Language: FIELDS.language,
  Input: FIELDS.pingText,
  '@scheme': FIELDS.scheme,
  ProductCode: FIELDS.productCode,
  NHRN: FIELDS.nhrn,
  '@sn, Batch/Id': FIELDS.serialNumber,
  ExpDate: FIELDS.expiryDate,
};

/** The guides' Markdown tables. They are generated from the same data that the sandbox uses. */
const GUIDE_TABLES: Record<string, string> = {
  services: table(
    ['Service', 'Path in v5', 'Port in the national systems'],
    SERVICE_NAMES.map((service) => [
      SERVICES[service].title,
      code(servicePath(service, 'v5')),
      String(SERVICES[service].nationalPort),
    ]),
  ),
  actions: table(
    ['Action', 'Reason it sets', ...Object.values(FORMS), 'Allowed for pharmacies and hospitals'],
    ACTIONS.map(({ verb, sets, names, wholesaleOnly }) => [
      verb,
      sets ?? '',
      ...(Object.keys(FORMS) as PackForm[]).map(
        (form) => names[form]?.replace(/^(G\d+)(.*)/, (_, number, rest) => (rest ? number : `(${number})`)) ?? '',
      ),
      wholesaleOnly ? 'no' : 'yes',
    ]),
  ),
  others: table(
    ['Operation', 'WSDL name', 'Root element', 'Service'],
    OPERATIONS.filter(({ action }) => !action).map((operation) => [
      operation.title,
      code(operation.name),
      code(rootElement(operation, 'Request')),
      operation.service ? SERVICES[operation.service].title : '',
    ]),
  ),
  fields: table(
    ['Field', 'Allowed'],
    Object.entries(REQUEST_FIELDS).map(([name, { allowed }]) => [code(name), allowed.replace(/!\S+/, code)]),
  ),
  testCases: table(
    ['Test case', 'Needed by', 'Steps'],
    TEST_CASES.map(({ code: name, title, forPharmacies, forWholesalers, steps }) => [
      `${name} ${title}`,
      [forPharmacies && 'pharmacy, hospital', forWholesalers && 'wholesaler'].filter(Boolean).join(', '),
      steps.map(({ operation, instruction }, index) => `**T${index + 1}** ${operation}: ${instruction}`).join(' '),
    ]),
  ),
  returnCodes: table(
    ['Code', 'Description', 'Alert', 'Given by'],
    RETURN_CODE_NAMES.filter(hasKnownMeaning).map((name) => [
      code(name) + (codeIn('v4', name) === name ? '' : ' (v5 only)'),
      RETURN_CODES[name],
      raisesAlert(name) ? 'yes' : '',
      isGivenByRules(name) ? 'The rules' : 'A condition',
    ]),
  ),
  codeFamilies: table(
    ['Family', 'What its codes have in common', 'Codes whose meaning is not public'],
    FAMILIES.map((family) => [
      code(family),
      FAMILY_MEANINGS[family],
      codesOfFamily(family)
        .filter((name) => !hasKnownMeaning(name))
        .map(code)
        .join(', '),
    ]),
  ),
  notifications: table(
    ['Notification', 'Description'],
    Object.entries(NOTIFICATIONS).map(([name, text]) => [code(name), text]),
  ),
  scenarios: table(
    ['Scenario', 'The pack', 'Answer to a verify'],
    STANDARD_SCENARIOS.map((name) => {
      const { returnCode, state, reason } = SCENARIOS[name].verifyAnswers;
      return [code(name), SCENARIOS[name].purpose, [code(returnCode), state, reason].filter(Boolean).join(', ')];
    }),
  ),
};

/** Fills each `<!-- table: name -->` … `<!-- end -->` of a guide. */
export function withGuideTables(markdown: string): string {
  return markdown.replace(
    /(<!-- table: (\w+) -->\n).*?(<!-- end -->)/gs,
    (_, start, name, end) => `${start}${GUIDE_TABLES[name]}\n${end}`,
  );
}
