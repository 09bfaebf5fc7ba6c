// Makes the FAQ's answers and the guide from the items of content/return-codes.md.
import {
  type CodeFamily,
  codeIn,
  codesOfFamily,
  FAMILIES,
  familyOf,
  hasKnownMeaning,
  isGivenByRules,
  RETURN_CODE_NAMES,
  RETURN_CODES,
  type ReturnCode,
} from './return-codes.ts';

interface Item {
  guid: string;
  title: string;
  content: string;
}

const GENERAL = ['unknown-return-code', 'unknown-notification', 'unknown-reason'];
const SET_A_CONDITION = 'Set one on the [Sandbox page](/portal/sandbox).';

function find(items: Item[], guid: string): Item {
  const item = items.find((candidate) => candidate.guid === guid);
  if (!item) throw new Error(`The advice on return codes has no item ${guid}.`);
  return item;
}

const familyItem = (items: Item[], family: CodeFamily): Item => find(items, `family-${family}`);

/** A code whose meaning is not public gets the advice of its family. */
function codeItem(items: Item[], code: ReturnCode): Item {
  const family = familyOf(code);
  const item =
    hasKnownMeaning(code) || !family
      ? find(items, code)
      : {
          guid: code,
          title: `${code}: a code whose meaning is not public`,
          content: `Follow the advice for all codes of the family ${family}.\n\n${familyItem(items, family).content}\n\nAlso see [what to do with a code that your software does not know](/portal/faq?question=unknown-return-code).`,
        };
  if (isGivenByRules(code)) return item;
  const inV4 = codeIn('v4', code);
  const version = inV4 === code ? '' : ` Only v5 has it, so a v4 call then gets \`${inV4}\` without an alert.`;
  return {
    ...item,
    content: `${item.content}\n\nIn the sandbox, only a condition gives this code.${version} ${SET_A_CONDITION}`,
  };
}

/** Every code has an answer whose guid is the code, because the log links to it. */
export function returnCodeAnswers(items: Item[]): Item[] {
  return [
    ...GENERAL.map((guid) => find(items, guid)),
    ...FAMILIES.map((family) => familyItem(items, family)),
    ...RETURN_CODE_NAMES.map((code) => codeItem(items, code)),
  ];
}

/** The guide, as Markdown. It has a chapter for each family. */
export function returnCodeGuide(items: Item[]): string {
  const chapter = ({ title, content }: Item): string => `## ${title}\n\n${content}`;
  const section = (code: ReturnCode): string =>
    `### ${code}\n\n“${RETURN_CODES[code]}” ${codeItem(items, code).content}`;
  function familyChapter(family: CodeFamily): string[] {
    const codes = codesOfFamily(family);
    const others = codes.filter((code) => !hasKnownMeaning(code)).map((code) => `\`${code}\``);
    return [
      chapter(familyItem(items, family)),
      ...(others.length > 0
        ? [`No meaning is public for ${others.join(', ')}. In the sandbox, only a condition gives such a code.`]
        : []),
      ...codes.filter(hasKnownMeaning).map(section),
    ];
  }
  return [
    '# Return codes',
    'The sandbox gives a code by its own rules, unless this guide says that only a condition gives it. A condition can give any code.',
    ...GENERAL.map((guid) => chapter(find(items, guid))),
    '## Codes without a family',
    ...RETURN_CODE_NAMES.filter((code) => !familyOf(code)).map(section),
    ...FAMILIES.flatMap(familyChapter),
  ].join('\n\n');
}
