// Joins the example client into the one file that the portal offers. A bundler would drop its comments.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const IMPORT = /^import \{([^}]+)\} from '([^']+)';\n/gm;
/** Readers look for these, so they come before the parts that only run the test. */
const FIRST_PARTS = ['read-label.mjs', 'counter.mjs', 'operations.mjs', 'credentials.mjs'];
const RULE = `// ${'='.repeat(117)}`;

/** The files must use only named imports, and no two of them may declare the same name. */
export function joinExampleClient(entry) {
  const nodeImports = new Map();
  const sections = new Map();

  /** A file comes after those that it imports. */
  function add(file) {
    if (sections.has(file)) return;
    const code = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
    for (const [, names, from] of code.matchAll(IMPORT)) {
      if (from.startsWith('.')) add(join(dirname(file), from));
      else nodeImports.set(from, [...(nodeImports.get(from) ?? []), ...names.split(',').map((name) => name.trim())]);
    }
    sections.set(file, code.replace(IMPORT, '').replace(/^export /gm, ''));
  }
  for (const name of FIRST_PARTS) add(join(dirname(entry), 'client', name));
  add(entry);

  const [heading] = /^(\/\/.*\n)+/.exec(sections.get(entry));
  sections.set(entry, sections.get(entry).replace(heading, '// Plays the plan with the parts above.\n'));
  const imports = [...nodeImports]
    .toSorted(([first], [second]) => first.localeCompare(second))
    .map(([from, names]) => `import { ${[...new Set(names)].filter(Boolean).join(', ')} } from '${from}';\n`);
  const parts = [...sections].map(([file, code]) => `${RULE}\n// ${basename(file, '.mjs')}\n${RULE}\n${code}`);
  return [heading + imports.join(''), ...parts].join('\n');
}
