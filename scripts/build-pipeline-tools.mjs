// Fills dist/pipeline-tools with the files that the portal offers to a supplier's pipeline.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './ensure.mjs';
import { joinExampleClient } from './join-example-client.mjs';

const CI_EXAMPLES = ['github-actions.yml', 'gitlab-ci.yml'];
const LICENCES = 'licences.json';
const outDir = join(root, 'dist/pipeline-tools');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const { output } = await build({
  root,
  configFile: false,
  envDir: false,
  logLevel: 'error',
  define: { PORTAL_VERSION: JSON.stringify(version) },
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/pipeline/standalone.ts',
    target: 'node20.19',
    write: false,
    license: { fileName: LICENCES },
    // The code is not minified, so that people can read what they run. Debug comments would name the source files.
    rolldownOptions: { experimental: { attachDebugInfo: 'none' }, output: { codeSplitting: false, comments: false } },
  },
});
const { code } = output.find(({ isEntry }) => isEntry);

const licences = JSON.parse(output.find(({ fileName }) => fileName === LICENCES).source).map((bundled) => {
  if (!bundled.text) throw new Error(`${bundled.name} has no licence file, so it cannot be bundled.`);
  return `${bundled.name} ${bundled.version}\n\n${bundled.text}`;
});
const heading = `The pipeline commands of the NMVS Supplier Portal ${version}. They need Node 20.19 or later.
Start with: node nmvs-portal.mjs --help

This file contains the following packages, under these licences.`;
const comment = [heading, ...licences]
  .join('\n\n')
  .split(/\r?\n/)
  .map((line) => `// ${line}`.trimEnd());

mkdirSync(outDir, { recursive: true });
writeFileSync(join(outDir, 'nmvs-portal.mjs'), ['#!/usr/bin/env node', ...comment, code].join('\n'));
writeFileSync(join(outDir, 'play-plan.mjs'), joinExampleClient(join(root, 'examples/play-plan.mjs')));
for (const name of CI_EXAMPLES) copyFileSync(join(root, 'examples', name), join(outDir, name));
